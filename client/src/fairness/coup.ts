/** This file holds the drawing rules: a deliberate second copy, so that no verdict comes from the server. */

export type Hand = "player" | "banker";
export type Winner = Hand | "tie";
export type Coup = Record<Hand, string[]>;

export const RANKS = "A23456789TJQK";

/**
 * `BANKER_DRAWS_AGAINST` holds, by Banker's total, the values of Player's third card that Banker draws
 * against.
 */
const BANKER_DRAWS_AGAINST = [
  "0123456789",
  "0123456789",
  "0123456789",
  "012345679",
  "234567",
  "4567",
  "67",
  "",
];

export function cardValue(card: string): number {
  const place = RANKS.indexOf(card.charAt(0)) + 1;
  return place > 9 ? 0 : place;
}

export function total(cards: readonly string[]): number {
  return cards.reduce((sum, card) => sum + cardValue(card), 0) % 10;
}

/** `burnSize` returns how many cards leave the shoe before the first round, the turned one included. */
export function burnSize(turned: string): number {
  return 1 + (cardValue(turned) || 10);
}

export function isNatural({ player, banker }: Coup): boolean {
  return total(player.slice(0, 2)) >= 8 || total(banker.slice(0, 2)) >= 8;
}

export function winnerOf({ player, banker }: Coup): Winner {
  const lead = total(player) - total(banker);
  return lead > 0 ? "player" : lead < 0 ? "banker" : "tie";
}

/** `nextHand` returns the hand that takes the next card, or null when the round is over. */
export function nextHand(coup: Coup): Hand | null {
  const { player, banker } = coup;
  if (banker.length < 2) return player.length > banker.length ? "banker" : "player";
  if (isNatural(coup) || banker.length === 3) return null;
  const third = player[2];
  if (third !== undefined) {
    return BANKER_DRAWS_AGAINST[total(banker)]?.includes(String(cardValue(third))) ? "banker" : null;
  }
  if (total(player) <= 5) return "player";
  return total(banker) <= 5 ? "banker" : null;
}

/** `deal` deals from the first of `cards` until the round is over or they run out. */
export function deal(cards: readonly string[]): Coup {
  const coup: Coup = { player: [], banker: [] };
  for (const card of cards) {
    const hand = nextHand(coup);
    if (hand === null) break;
    coup[hand].push(card);
  }
  return coup;
}

export function cardCount({ player, banker }: Coup): number {
  return player.length + banker.length;
}
