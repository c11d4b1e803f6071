import { spotName } from "../../i18n/wording";
import { t } from "../../locales/en/roads";
import type { AskTheRoad } from "../../protocol/parts";
import type { Ask, Hand } from "../../protocol/rules";
import { Counts } from "./Counts";
import { DERIVED_ROADS } from "./cells";
import { CELL, Derived } from "./marks";
import { Road, type RoadProps } from "./Road";
import "./Roads.css";

function Asked({ hand, colours }: { hand: Hand; colours: Ask }) {
  const spoken = DERIVED_ROADS.map((road, place) =>
    t("labelled", { label: t(road), text: t(colours[place] ?? "nothing") }),
  );
  return (
    <span class={`ask ask-${hand}`}>
      {t("ask", { hand: spotName(hand) })}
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

/**
 * `Roads` shows all five roads with the shoe's counts, as wide as their container. `--cell` sizes the Big
 * Road's cells.
 */
export function Roads({ ask, ...shown }: RoadProps & { ask?: AskTheRoad }) {
  return (
    <div class="roads">
      <div class="roads-layout">
        <Counts results={shown.results} all />
        {(["bead", "big", ...DERIVED_ROADS] as const).map((road) => (
          <div key={road} class={`roads-board roads-${road}`}>
            <span class="roads-name" aria-hidden="true">
              {t(road)}
            </span>
            <Road road={road} {...shown} />
          </div>
        ))}
        {ask && (
          <div class="roads-ask">
            <Asked hand="player" colours={ask.player} />
            <Asked hand="banker" colours={ask.banker} />
          </div>
        )}
        <p class="roads-note">
          {t("note")} {!shown.still && t("opens")}
        </p>
      </div>
    </div>
  );
}
