import { chips } from "../../i18n/format";
import {
  callSentence,
  cardName,
  joinSentences,
  personName,
  resultSentence,
  spotName,
} from "../../i18n/wording";
import { t } from "../../locales/en/table";
import type { Leaderboard } from "../../protocol/leaderboard";
import type { Stakes } from "../../protocol/parts";
import type { SettledBet } from "../../protocol/rules";
import type { BetOutcome } from "../../state/betting";
import { isReal, waitingForDealer } from "../../state/realCards";
import { mayBet, type Table } from "../../state/reduce";
import { maxOn, netOf, stakeEntries } from "../../state/stakes";
import { dealIsFarOff, resultOn } from "./seat";

/** `ruling` returns the latest ruling that the cards on show have led to. */
function ruling({ cards }: Table): string {
  const last = cards.at(-1);
  const calls = last?.calls.length ? last.calls : last?.reason ? [last.reason] : [];
  return joinSentences(calls.map(callSentence));
}

export function burnSentence({ burn: [turned, ...burned] }: Table): string {
  return turned ? t("burned", { card: cardName(turned.card), count: burned.length }) : "";
}

/** `whoseTurn` returns who is betting at a table that bets in turn, and who is next. */
function whoseTurn({ turn, order, rows, you }: Leaderboard): { what: string; why?: string } {
  const company = rows.map(({ player }) => player);
  const [now, next] = order
    .slice(order.indexOf(turn?.player.id ?? ""))
    .map((id) => company.find((one) => one.id === id));
  if (!turn || !now) return { what: t("betsOpen") };
  const say = (person: typeof now, own: "yourTurn" | "youAreNext", other: "turnOf" | "nextIs") =>
    person.id === you?.player.id ? t(own) : t(other, { name: `\u2068${personName(person, company)}\u2069` });
  return { what: say(now, "yourTurn", "turnOf"), why: next && say(next, "youAreNext", "nextIs") };
}

/** `commentary` returns what is happening, and why. */
export function commentary(table: Table): { what?: string; why?: string } {
  const result = resultOn(table);
  if (result) return { what: resultSentence(result), why: ruling(table) };
  switch (table.phase) {
    case "betting": {
      if (table.leaderboard?.betting === "turns") return whoseTurn(table.leaderboard);
      const call = t(mayBet(table) ? "placeBets" : "betsOpen");
      return table.last_hand && !table.tournament ? { what: t("lastOfShoe"), why: call } : { what: call };
    }
    case "dealing": {
      const why = ruling(table);
      if (table.cards.length > 3 && table.cards.some(({ card }) => !card)) return { what: t("squeeze"), why };
      return why ? { why } : { what: t("noMoreBets") };
    }
    case "pledging":
      return { what: t("newShoe"), why: t("pledging") };
    case "seeding":
      return { what: t("newShoe"), why: t(table.burn.length ? "burning" : "seeding") };
    default:
      if (table.status === "closed") return { what: t("closed") };
      if (table.status === "paused" || table.phase === "paused") return { what: t("paused") };
      if (isReal(table)) return waitingForDealer(table);
      return { why: t(table.you || table.crowd.seated ? "nextShoe" : "sleeping") };
  }
}

/** `advice` returns what a player may do while bets are open. Only a newcomer is told how to play. */
export function advice(table: Table, staked: boolean, askedDeal: boolean): string {
  const { you, crowd } = table;
  if (table.leaderboard?.betting === "turns") return you?.last_payout ? "" : t("howToTakeTurn");
  if (askedDeal) return crowd.seated > 1 ? t("waitingForOthers") : "";
  if (you?.last_payout || (staked && dealIsFarOff(table))) return "";
  return t(!staked ? "howToBet" : crowd.seated > 1 ? "howToDealTogether" : "howToDeal");
}

/**
 * `cardSentences` returns each card on show in words. A total is left out while an earlier card of that hand
 * is face down.
 */
export function cardSentences({ cards }: Table): [number, string][] {
  return cards
    .filter(({ card }) => card)
    .map(({ index, hand, card, total }) => {
      const named = { hand: spotName(hand), card: cardName(card), total };
      const hidden = cards.some((other) => other.hand === hand && other.index < index && !other.card);
      return [index, t(hidden ? "dealt" : "dealtTotal", named)];
    });
}

export function stakesPhrase(stakes: Stakes): string {
  return stakeEntries(stakes)
    .map(([spot, stake]) => t("stakeOn", { stake: chips(stake), spot: spotName(spot) }))
    .join(", ");
}

export function outcomeSentence(bets: readonly SettledBet[]): string {
  const net = netOf(bets);
  return net ? t(net > 0 ? "youWon" : "youLost", { amount: chips(Math.abs(net)) }) : t("youEven");
}

export function betOutcomeSentence(news: BetOutcome, table: Table): string {
  if (news.kind === "unchanged") {
    return joinSentences([
      t("tooLate"),
      t(news.settled ? "stood" : "stands", { stakes: stakesPhrase(news.stakes) }),
    ]);
  }
  if (news.kind === "returned") {
    const limits = { min: chips(table.min_bet), max: chips(maxOn(news.spot ?? "player", table)) };
    return t.has(news.code) ? t(news.code as "stale", limits) : (news.message ?? news.code);
  }
  const stakes = stakesPhrase(table.you?.stakes ?? {});
  return stakes ? t(news.kind, { stakes }) : t("cleared");
}
