import { spotName } from "../../i18n/wording";
import { t } from "../../locales/en/roads";
import type { Result } from "../../protocol/parts";
import "./Counts.css";

/**
 * `Counts` shows how often each side has won in this shoe. `all` adds the rounds, the pairs and the naturals.
 */
export function Counts({ results, all = false }: { results: readonly Result[]; all?: boolean }) {
  const count = (kind: string, name: string, initial: string, counts: (result: Result) => boolean) => (
    <span key={kind} class={`count count-${kind}`} title={name}>
      <span class="count-sign" aria-hidden="true">
        {initial}
      </span>
      <span class={initial ? "spoken" : "count-name"}>{name}</span> <b>{results.filter(counts).length}</b>
    </span>
  );
  return (
    <span class="counts">
      {all && count("rounds", t("rounds"), "#", () => true)}
      {(["player", "banker", "tie"] as const).map((side) =>
        count(side, spotName(side), t(side), ({ winner }) => winner === side),
      )}
      {all &&
        (["player_pair", "banker_pair"] as const).map((pair) =>
          count(pair, spotName(pair), "", (result) => result[pair]),
        )}
      {all && count("natural", t("natural"), "", ({ natural }) => natural)}
    </span>
  );
}
