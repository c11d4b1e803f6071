/**
 * This file holds the hashes of docs/fairness.md. They run in script, since plain HTTP has no
 * `crypto.subtle`.
 */
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";

/** `digest` returns SHA-256 in hex, which is a server seed's commitment or a player seed's pledge. */
export function digest(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)));
}

export function hashPledges(commitment: string, pledges: readonly string[]): string {
  return digest([commitment, ...[...pledges].sort()].join(":"));
}

export function mixSeeds(playerSeeds: readonly string[]): string {
  return digest(`mix:${[...playerSeeds].sort().join(":")}`);
}

/** `sealOf` returns the seal that fixes `card` and, through `next`, every card after it. */
export function sealOf(card: string, next: string): string {
  return digest(`${card}:${next}`);
}

/** `fingerprint` returns a key's short name, for people to compare by eye. */
export function fingerprint(publicKey: string): string {
  const name = digest(publicKey);
  return [0, 4, 8, 12].map((start) => name.slice(start, start + 4)).join(" ");
}

/** `drawSeed` returns a fresh seed. The phrase is hashed into 32 random bytes, so a weak one does no harm. */
export function drawSeed(luckyPhrase: string): string {
  const random = crypto.getRandomValues(new Uint8Array(32));
  return bytesToHex(sha256(concatBytes(random, utf8ToBytes(luckyPhrase))));
}
