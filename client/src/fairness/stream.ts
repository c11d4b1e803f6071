/** This file holds the stream of numbers that shuffles a sealed shoe and draws a blind one's cards. */
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { RANKS } from "./coup";

export const DECK = [..."CDHS"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

export function mac(key: string, text: string): Uint8Array {
  return hmac(sha256, utf8ToBytes(key), utf8ToBytes(text));
}

export function* numbersFrom(key: string, label: string): Generator<number, never> {
  for (let block = 0; ; block++) {
    const bytes = mac(key, `${label}:${block}`);
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let offset = 0; offset < bytes.length; offset += 4) yield view.getUint32(offset);
  }
}

/** `below` returns an even choice from 0 to `count - 1`. */
export function below(count: number, numbers: Generator<number, never>): number {
  // Numbers at the top of the range would favour the low places.
  const fairBelow = 2 ** 32 - (2 ** 32 % count);
  let number = numbers.next().value;
  while (number >= fairBelow) number = numbers.next().value;
  return number % count;
}
