/** This file holds the witness's checks of a blind round's lock and of its draw. */
import { drawCards, hashRoundPledges, type Seeds } from "../draw";
import { finding } from "../findings";
import { digest } from "../hashes";
import { drawFacts, markOwnSeeds } from "../proof";
import { addOnce, type Failure, factsOf, keep, keepLock, type ShoeRecord } from "../shoeRecord";
import { seeWinner } from "./seals";

export interface Draw extends Seeds {
  round_seed: string;
}

interface Lock {
  seq: number;
  bets_hash?: string | null;
  round_pledges_hash?: string | null;
}

const isHash = (value: unknown) => typeof value === "string" && /^[0-9a-f]{64}$/.test(value);

/** An opening from before the lock is only late: this tab read it late, or its node has fallen behind. */
export function seeOpen(shoeRecord: ShoeRecord, number: number, seq: number): void {
  const locked = shoeRecord.locks?.[number];
  if (locked !== undefined && seq >= locked) addOnce(shoeRecord.failures, finding("reopened", number));
}

export function seeLock(shoeRecord: ShoeRecord, number: number, lock: Lock): void {
  keepLock(shoeRecord, number, lock.seq);
  for (const field of ["bets_hash", "round_pledges_hash"] as const) {
    const hash = lock[field] ?? null;
    if (isHash(hash)) keep(shoeRecord, number, { [field]: hash });
    else addOnce(shoeRecord.failures, finding("misdealt", number, field, hash));
  }
}

/** A draw that passes gives the round's cards too, so a card that is shown later is held against it. */
export function seeDraw(shoeRecord: ShoeRecord, number: number, draw: Draw): void {
  const facts = factsOf(shoeRecord, number);
  const { seal, left, round_pledges_hash, winner } = facts;
  // Without the lock there is nothing to hold the draw against, until the audit file comes.
  if (seal === undefined || left === undefined || round_pledges_hash === undefined) return;
  const failures: Failure[] = [];
  const expect = (field: string, says: unknown, should: unknown) => {
    if (says !== should) failures.push(finding("wrong_draw", number, field, says, should));
  };
  expect("seal", digest(draw.round_seed), seal);
  // A colon inside a value could make two different lists join to the same text.
  expect(
    "player_seeds",
    [...draw.player_seeds, ...draw.missing].find((value) => !isHash(value)),
    undefined,
  );
  const pledges = [...draw.player_seeds.map(digest), ...draw.missing].sort();
  expect(
    "missing",
    pledges.find((pledge, place) => pledge === pledges[place + 1]),
    undefined,
  );
  expect("round_pledges_hash", hashRoundPledges(seal, draw), round_pledges_hash);
  const cards = drawCards(draw.round_seed, draw.player_seeds, left);
  if (failures.length === 0) {
    for (let index = 0; index < 6; index++) {
      const shown = facts[`card_${index}`];
      if (shown !== undefined) expect(`card_${index}`, shown, cards[index] ?? "–");
    }
  }
  if (failures.length === 0) {
    keep(shoeRecord, number, {
      ...drawFacts(draw),
      ...Object.fromEntries(cards.map((card, index) => [`card_${index}`, card])),
    });
    if (winner !== undefined) seeWinner(shoeRecord, number, winner);
  }
  failures.push(...markOwnSeeds(shoeRecord, number, draw));
  for (const failure of failures) addOnce(shoeRecord.failures, failure);
}
