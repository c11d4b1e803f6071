import { chips, percent } from "../../i18n/format";
import { spotName } from "../../i18n/wording";
import { t as sheetText } from "../../locales/en/sheet";
import { t } from "../../locales/en/table";
import type { SpotSheet } from "../../protocol/learn";
import { type Limits, maxOn } from "../../state/stakes";
import { paySentence } from "../learn/wording";
import "./Pays.css";

/** `Pays` shows each open spot in full: when it wins, what it pays, its limits and what it costs. */
export function Pays({ spots, limits }: { spots: readonly SpotSheet[]; limits: Limits }) {
  return (
    <>
      <ul class="pays">
        {spots.map(({ spot, pays, house_edge }) => (
          <li key={spot}>
            <h3>{spotName(spot)}</h3>
            <span class="number">
              {t("houseEdge")} <b>{percent(house_edge)}</b>
            </span>
            <p class="soft">
              {sheetText(`when_${spot}`)} ·{" "}
              {t("limits", { min: chips(limits.min_bet), max: chips(maxOn(spot, limits)) })}
            </p>
            <p>{pays.map(paySentence).join(" · ")}</p>
          </li>
        ))}
      </ul>
      <p class="soft">{sheetText("edgeIs")}</p>
    </>
  );
}
