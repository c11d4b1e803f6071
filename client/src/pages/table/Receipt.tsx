import { t } from "../../locales/en/table";
import type { SettledBet } from "../../protocol/rules";
import { netOf } from "../../state/stakes";
import { Payout } from "../../ui/Payout";
import { outcomeSentence } from "./sentences";
import "./Receipt.css";

/**
 * `Receipt` shows the round's result, which takes the place of the dock's chips and buttons while they are of
 * no use.
 */
export function Receipt({ bets }: { bets: readonly SettledBet[] }) {
  return (
    <section class="receipt" aria-label={t("yourResult")} data-won={netOf(bets) > 0 || undefined}>
      <h2>{outcomeSentence(bets)}</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: many bets make it scroll */}
      <div class="receipt-bets" tabIndex={0}>
        <Payout bets={bets} />
      </div>
    </section>
  );
}
