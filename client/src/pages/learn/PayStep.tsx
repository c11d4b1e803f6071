import { chips, percent } from "../../i18n/format";
import { t as game } from "../../locales/en/game";
import { t } from "../../locales/en/learn";
import type { Lesson } from "../../protocol/learn";
import { MAIN_SPOTS, TIE_PAYS } from "../../protocol/rules";
import { netOf } from "../../state/stakes";
import { Net } from "../../ui/Payout";
import { commissionRate, paySentence } from "./wording";

export function PayStep({ lesson }: { lesson: Lesson }) {
  const { rules, chances, settled, tie_edges: tieEdges } = lesson;
  const better = Math.max(...TIE_PAYS);
  return (
    <>
      <div class="felt learn-stage learn-pays">
        <ul>
          {lesson.spots.map(({ spot, pays: [usual] }) => (
            <li key={spot} class={`fill-${spot}`}>
              <b>{game(spot)}</b> {usual && paySentence(usual)}
            </li>
          ))}
        </ul>
        <table>
          <caption>{t("payCaption", { stake: chips(settled.tie?.[0]?.stake ?? 0) })}</caption>
          <thead>
            <tr>
              <th scope="col">{game("bet")}</th>
              {MAIN_SPOTS.map((winner) => (
                <th key={winner} scope="col" class="number">
                  {winner === "tie" ? t("ifTie") : t("ifWins", { hand: game(winner) })}
                </th>
              ))}
              <th scope="col" class="number">
                {t("edge")}
              </th>
            </tr>
          </thead>
          <tbody>
            {lesson.spots.map(({ spot, house_edge }) => (
              <tr key={spot}>
                <th scope="row" class={`tint-${spot}`}>
                  {game(spot)}
                </th>
                {MAIN_SPOTS.map((winner) => {
                  const net = netOf(settled[winner]?.filter((bet) => bet.spot === spot) ?? []);
                  return (
                    <td key={winner} class="number">
                      {net ? <Net amount={net} /> : game("pushed")}
                    </td>
                  );
                })}
                <td class="number">{percent(house_edge)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div class="learn-words">
        <p>
          {t("payPush")} {t("edgeIs")}
        </p>
        <p>
          {t("payCommission", {
            banker: percent(chances.banker),
            player: percent(chances.player),
            ahead: percent(-lesson.even_banker_edge),
            commission: commissionRate(rules.commission_bp),
          })}
        </p>
        <p>
          {t("payTie", {
            pays: rules.tie_pays,
            edge: percent(tieEdges[rules.tie_pays] ?? 0),
            better,
            betterEdge: percent(tieEdges[better] ?? 0),
          })}
        </p>
      </div>
    </>
  );
}
