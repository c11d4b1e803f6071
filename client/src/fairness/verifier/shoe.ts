/** This file works out a whole sealed shoe from its seeds. */
import { bytesToHex } from "@noble/hashes/utils.js";
import { burnSize, type Coup, cardCount, deal } from "../coup";
import { sealOf } from "../hashes";
import { below, DECK, mac, numbersFrom } from "../stream";

/** `seals[i]` fixes every card from `cards[i]` on. */
export interface SealedShoe {
  cards: string[];
  seals: string[];
}

/** `PlacedCoup` is a round, and the place in the shoe of its first card. */
export interface PlacedCoup extends Coup {
  start: number;
}

export function shuffle(serverSeed: string, mix: string, decks: number): SealedShoe {
  const cards = Array.from({ length: decks }, () => DECK).flat();
  const numbers = numbersFrom(serverSeed, `shuffle:${mix}`);
  for (let last = cards.length - 1; last > 0; last--) {
    const other = below(last + 1, numbers);
    [cards[last], cards[other]] = [cards[other] as string, cards[last] as string];
  }
  let seal = bytesToHex(mac(serverSeed, `tail:${mix}`));
  const seals = [seal];
  for (const card of [...cards].reverse()) {
    seal = sealOf(card, seal);
    seals.push(seal);
  }
  return { cards, seals: seals.reverse() };
}

export function burnOf(cards: readonly string[]): string[] {
  return cards.slice(0, burnSize(cards[0] ?? ""));
}

/** `playShoe` returns every round from the burn to the last hand. */
export function playShoe(cards: readonly string[], cutCard: number): PlacedCoup[] {
  const rounds: PlacedCoup[] = [];
  for (let start = burnOf(cards).length; ; ) {
    const coup = deal(cards.slice(start, start + 6));
    rounds.push({ ...coup, start });
    if (cards.length - start <= cutCard) return rounds;
    start += cardCount(coup);
  }
}
