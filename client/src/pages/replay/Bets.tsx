import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { chips, percent } from "../../i18n/format";
import { spotName, variantName } from "../../i18n/wording";
import { t as game } from "../../locales/en/game";
import { t } from "../../locales/en/replay";
import type { RoundBet, RoundDetail } from "../../protocol/api";
import { Net } from "../../ui/Payout";
import { PersonName } from "../../ui/PersonName";

const BASIS_POINTS = 10_000;

/** `byBettor` returns each named player's bets, and the rest of the crowd's. */
function byBettor({ bets, players }: RoundDetail) {
  const named = new Map<string, RoundBet[]>(players.map(({ id }) => [id, []]));
  const others: RoundBet[] = [];
  for (const bet of bets) (named.get(bet.player_id) ?? others).push(bet);
  return { named, others, unnamed: new Set(others.map((bet) => bet.player_id)).size };
}

function Row({
  bets,
  settled,
  charged,
  children,
}: {
  bets: RoundBet[];
  settled: boolean;
  charged: boolean;
  children: ComponentChildren;
}) {
  const sum = (amount: "stake" | "returned" | "commission") =>
    bets.reduce((total, bet) => total + bet[amount], 0);
  const onceSettled = (amount: number) => settled && (amount ? chips(amount) : "–");
  return (
    <tr>
      <th scope="row">{children}</th>
      <td>{chips(sum("stake"))}</td>
      {charged && <td>{onceSettled(sum("commission"))}</td>}
      <td>{onceSettled(sum("returned"))}</td>
      <td>{settled && <Net amount={sum("returned") - sum("stake")} />}</td>
    </tr>
  );
}

/** `Bets` shows who staked what. Payouts wait for the result. */
export function Bets({ round, settled }: { round: RoundDetail; settled: boolean }) {
  const { named, others, unnamed } = useMemo(() => byBettor(round), [round]);
  const { variant, decks, tie_pays: pays, commission_bp } = round.rules;
  const charged = commission_bp > 0;
  const columns = [
    game("bet"),
    game("stake"),
    ...(charged ? [game("commission")] : []),
    t("paid"),
    game("net"),
  ];
  return (
    <section class="panel replay-bets">
      <h2>{t("bets")}</h2>
      {round.you && (
        <p class="replay-yours">
          {t("yours")} {settled && <Net amount={round.you.net} />}
        </p>
      )}
      {round.bets.length ? (
        <section class="replay-ledger" aria-label={t("bets")} tabindex={0}>
          <table>
            <thead>
              <tr>
                {columns.map((name) => (
                  <th key={name} scope="col">
                    {name}
                  </th>
                ))}
              </tr>
            </thead>
            {round.players.map((person) => (
              <tbody key={person.id}>
                <tr class="replay-bettor">
                  <th scope="rowgroup" colSpan={columns.length}>
                    <PersonName person={person} company={round.players} />
                  </th>
                </tr>
                {named.get(person.id)?.map((bet) => (
                  <Row key={bet.spot} bets={[bet]} settled={settled} charged={charged}>
                    {spotName(bet.spot)}
                  </Row>
                ))}
              </tbody>
            ))}
            {unnamed > 0 && (
              <tfoot>
                <Row bets={others} settled={settled} charged={charged}>
                  {t("others", { count: unnamed })}
                </Row>
              </tfoot>
            )}
          </table>
        </section>
      ) : (
        <p>{t("noBets")}</p>
      )}
      <p class="soft replay-terms">
        {t("terms", { variant: variantName(variant), decks, pays })}{" "}
        {(variant === "ez" || variant === "no_commission") && t(`terms_${variant}`)}
        {charged && t("charge", { rate: percent(commission_bp / BASIS_POINTS, commission_bp % 100 ? 2 : 0) })}
      </p>
    </section>
  );
}
