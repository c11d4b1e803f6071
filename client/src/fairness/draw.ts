/** This file holds a blind shoe's draw, to the byte as docs/fairness.md gives it. */
import { bytesToHex } from "@noble/hashes/utils.js";
import { deal, nextHand } from "./coup";
import { digest, hashPledges, mixSeeds } from "./hashes";
import { below, DECK, mac, numbersFrom } from "./stream";

/** `Seeds` holds the seeds that drew a round, and the pledges that got none. */
export interface Seeds {
  player_seeds: readonly string[];
  missing: readonly string[];
}

export function roundSeedOf(serverSeed: string, number: number): string {
  return bytesToHex(mac(serverSeed, `round:${number}`));
}

export function hashRoundPledges(seal: string, { player_seeds, missing }: Seeds): string {
  return hashPledges(seal, [...player_seeds.map(digest), ...missing]);
}

export function hashBets(bets: readonly { player_id: string; spot: string; stake: number }[]): string {
  const order = (a: string, b: string) => Number(a > b) - Number(a < b);
  const sorted = [...bets].sort(
    (a, b) => order(a.player_id, b.player_id) || order(a.spot, b.spot) || a.stake - b.stake,
  );
  return digest(JSON.stringify(sorted.map(({ player_id, spot, stake }) => [player_id, spot, stake])));
}

/** A `left` has a digit for each card of a fresh deck: how many of that card remain. */
export function fullShoe(decks: number): string {
  return String(decks).repeat(DECK.length);
}

export function without(left: string, cards: readonly string[]): string {
  const taken = (card: string) => cards.filter((each) => each === card).length;
  return DECK.map((card, place) => Math.max(0, Number(left[place]) - taken(card))).join("");
}

export function listOfCards(left: string): string[] {
  return DECK.flatMap((card, place) => Array<string>(Number(left[place]) || 0).fill(card));
}

/** `drawCards` returns a round's cards in the order that they are dealt. */
export function drawCards(roundSeed: string, playerSeeds: readonly string[], left: string): string[] {
  const cards = listOfCards(left);
  const numbers = numbersFrom(roundSeed, `draw:${mixSeeds(playerSeeds)}`);
  const drawn: string[] = [];
  while (cards.length > 0 && nextHand(deal(drawn)) !== null)
    drawn.push(...cards.splice(below(cards.length, numbers), 1));
  return drawn;
}
