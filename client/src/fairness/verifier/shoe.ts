/** This file works out a whole shoe from its seeds. */
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { burnSize, type Coup, cardCount, deal, RANKS } from "../coup";
import { sealOf } from "../hashes";

/** `seals[i]` fixes every card from `cards[i]` on. */
export interface SealedShoe {
  cards: string[];
  seals: string[];
}

/** `PlacedCoup` is a round, and the place in the shoe of its first card. */
export interface PlacedCoup extends Coup {
  start: number;
}

const DECK = [..."CDHS"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

export function shuffle(serverSeed: string, mix: string, decks: number): SealedShoe {
  const cards = Array.from({ length: decks }, () => DECK).flat();
  const numbers = numbersFrom(serverSeed, mix);
  for (let last = cards.length - 1; last > 0; last--) {
    // Numbers at the top of the range would favour the low places.
    const fairBelow = 2 ** 32 - (2 ** 32 % (last + 1));
    let number = numbers.next().value;
    while (number >= fairBelow) number = numbers.next().value;
    const other = number % (last + 1);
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

function mac(serverSeed: string, text: string): Uint8Array {
  return hmac(sha256, utf8ToBytes(serverSeed), utf8ToBytes(text));
}

function* numbersFrom(serverSeed: string, mix: string): Generator<number, never> {
  for (let block = 0; ; block++) {
    const bytes = mac(serverSeed, `shuffle:${mix}:${block}`);
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let offset = 0; offset < bytes.length; offset += 4) yield view.getUint32(offset);
  }
}
