import { spotName } from "../../i18n/wording";
import { t } from "../../locales/en/roads";
import type { Ask, Hand } from "../../protocol/rules";
import { DERIVED_ROADS } from "./cells";
import { CELL, Derived } from "./marks";
import "./Asked.css";

/** `Asked` shows the marks that one hand's win would add to the derived roads. `brief` names it by a letter. */
export function Asked({ hand, colours, brief }: { hand: Hand; colours: Ask; brief?: boolean }) {
  const spoken = DERIVED_ROADS.map((road, place) =>
    t("labelled", { label: t(road), text: t(colours[place] ?? "nothing") }),
  );
  return (
    <span class={`ask ask-${hand}`}>
      {brief && <span aria-hidden="true">{t(hand)}?</span>}
      <span class={brief ? "spoken" : undefined}>{t("ask", { hand: spotName(hand) })}</span>
      <svg role="img" aria-label={spoken.join(t("comma"))} viewBox={`-14 -13 ${3 * CELL + 12} 26`}>
        {DERIVED_ROADS.map((road, place) => {
          const colour = colours[place];
          return (
            <g key={road} transform={`translate(${place * (CELL + 2)})`}>
              {colour ? <Derived road={road} colour={colour} /> : <circle r="1.5" fill="#a39c88" />}
            </g>
          );
        })}
      </svg>
    </span>
  );
}
