import { chips, signedChips } from "../i18n/format";
import { spotName } from "../i18n/wording";
import { t } from "../locales/en/game";
import type { SettledBet } from "../protocol/rules";
import { netOf } from "../state/stakes";
import "./Payout.css";

/** `Net` shows a win or a loss, with its sign and its colour. */
export function Net({ amount }: { amount: number }) {
  return <span class={`number ${amount > 0 ? "good" : amount < 0 ? "bad" : ""}`}>{signedChips(amount)}</span>;
}

/** `Payout` shows one player's settled bets, itemised: stake, win, commission and net. */
export function Payout({ bets }: { bets: readonly SettledBet[] }) {
  return (
    <table class="payout">
      <thead>
        <tr>
          {(["bet", "stake", "win", "commission", "net"] as const).map((column) => (
            <th key={column} scope="col">
              {t(column)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {bets.map((bet) => {
          const won = bet.returned + bet.commission - bet.stake;
          return (
            <tr key={bet.spot}>
              <th scope="row">{spotName(bet.spot)}</th>
              <td>{chips(bet.stake)}</td>
              <td>{won > 0 ? chips(won) : won === 0 ? t("pushed") : "–"}</td>
              <td>{bet.commission ? chips(-bet.commission) : "–"}</td>
              <td>
                <Net amount={netOf([bet])} />
              </td>
            </tr>
          );
        })}
      </tbody>
      {bets.length > 1 && (
        <tfoot>
          <tr>
            <th scope="row" colSpan={4}>
              {t("allBets")}
            </th>
            <td>
              <Net amount={netOf(bets)} />
            </td>
          </tr>
        </tfoot>
      )}
    </table>
  );
}
