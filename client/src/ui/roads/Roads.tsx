import { t } from "../../locales/en/roads";
import type { AskTheRoad } from "../../protocol/parts";
import { Asked } from "./Asked";
import { Counts } from "./Counts";
import { DERIVED_ROADS } from "./cells";
import { Road, type RoadProps } from "./Road";
import "./Roads.css";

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
