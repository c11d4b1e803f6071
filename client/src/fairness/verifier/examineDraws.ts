/** This file compares a blind shoe's draws with what this browser saw and sent. */
import { fullShoe, without } from "../draw";
import { finding } from "../findings";
import { MAX_ROUNDS } from "../limits";
import { drawFacts, markOwnSeeds, type Proof, proofOf, seedsIn } from "../proof";
import { addOnce, differences, type Failure, type ShoeRecord } from "../shoeRecord";
import type { BlindFile } from "./form";

/** `lost` holds the rounds that this browser saw and the file lacks. `shoeRecord` takes in the file's draws. */
export function examineDraws(
  file: BlindFile,
  shoeRecord: ShoeRecord,
  lost: number[],
): { failures: Failure[]; proofs: Proof[] } {
  const failures: Failure[] = [];
  let left = fullShoe(file.rules.decks);
  const proofs = file.rounds.slice(0, MAX_ROUNDS).map((round, place) => {
    const number = place + 1;
    const { bets_hash, round_pledges_hash } = round;
    const filed = { left, bets_hash, round_pledges_hash, ...drawFacts(round) };
    const seen = shoeRecord.rounds[number] ?? {};
    failures.push(...differences(seen, number, filed), ...markOwnSeeds(shoeRecord, number, round));
    left = without(left, [...round.player, ...round.banker]);
    return proofOf(shoeRecord, number, { ...seen, ...filed });
  });
  if (file.ended === "restored") {
    for (const number of lost) {
      if (seedsIn(shoeRecord, number).some(({ sent }) => sent))
        addOnce(shoeRecord.cautions, finding("seed_voided", number));
    }
    if (lost.some((number) => shoeRecord.rounds[number]?.winner !== undefined))
      addOnce(shoeRecord.cautions, finding("lost_in_restore", null, "rounds", lost.length));
  }
  return { failures, proofs };
}
