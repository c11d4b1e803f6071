import { chips, dateTime } from "../../i18n/format";
import { cardName, resultSentence, spotName, tableName } from "../../i18n/wording";
import { t as game } from "../../locales/en/game";
import { t } from "../../locales/en/history";
import type { RoundRecord } from "../../protocol/api";
import type { Hand } from "../../protocol/rules";
import { Pip } from "../../ui/cardArt";
import { Figure } from "../../ui/Figure";
import { Net } from "../../ui/Payout";
import { roundLink } from "./links";
import "./RoundRow.css";

function SmallHand({ hand, round }: { hand: Hand; round: RoundRecord }) {
  const cards = round[hand];
  return (
    <span
      class={`small-hand small-hand-${hand}`}
      role="img"
      aria-label={`${game("hand", { hand: game(hand) })}: ${cards.map(cardName).join(", ")}`}
    >
      {cards.map(([rank = "", suit = ""], place) => (
        <svg key={place} viewBox="0 0 26 36" data-suit={suit} aria-hidden="true">
          <text x="13" y="17" text-anchor="middle">
            {rank.replace("T", "10")}
          </text>
          <Pip suit={suit} x={13} y={27} size={11} />
        </svg>
      ))}
      <b data-won={round.winner === hand || undefined}>{round[`${hand}_total`]}</b>
    </span>
  );
}

interface Props {
  round: RoundRecord;
  namingTable?: boolean;
  inPlay?: number;
}

/** `RoundRow` shows a settled round, which opens its replay. The reader's own bets are itemised under it. */
export function RoundRow({ round, namingTable = false, inPlay = 0 }: Props) {
  const { you } = round;
  return (
    <div class="round-row" data-winner={round.winner}>
      <div class="round-row-title">
        <a href={roundLink(round.id)}>
          {t("round", { number: round.number })} · <span>{resultSentence(round)}</span>
        </a>
        <p class="soft">
          {namingTable && <bdi>{tableName(round.table_name)}</bdi>}
          {namingTable && " · "}
          {t("shoe", { number: round.shoe_number })} · {dateTime(round.settled_at)}
        </p>
      </div>
      <div class="round-row-hands">
        <SmallHand hand="player" round={round} />
        <SmallHand hand="banker" round={round} />
      </div>
      {you && (
        <dl class="round-row-own">
          <div class="round-row-bets">
            <dt>{game("bet")}</dt>
            <dd>
              {round.bets
                .map((bet) => t("stakeOn", { stake: chips(bet.stake), spot: spotName(bet.spot) }))
                .join(t("comma"))}
            </dd>
          </div>
          <Figure name={game("stake")}>{chips(you.stake)}</Figure>
          <Figure name={game("commission")}>{you.commission ? chips(you.commission) : "–"}</Figure>
          <Figure name={game("net")}>
            <Net amount={you.net} />
          </Figure>
          <Figure name={t("balanceAfter")}>{chips(you.balance_after)}</Figure>
        </dl>
      )}
      <InPlay amount={inPlay} />
    </div>
  );
}

/** `InPlay` shows the chips that a balance leaves out. */
export function InPlay({ amount }: { amount: number }) {
  return amount ? <p class="soft row-in-play">{t("inPlay", { amount: chips(amount) })}</p> : null;
}
