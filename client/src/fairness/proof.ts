/** This file says what one round of a blind shoe proved to this browser. */
import type { Seeds } from "./draw";
import { finding } from "./findings";
import { hashPledges, mixSeeds } from "./hashes";
import { type Refused, refusalOf } from "./seeding";
import type { Facts, Failure, OwnSeed, ShoeRecord } from "./shoeRecord";

/** The server takes no more pledges in a shoe from an account whose seed was missing this often. */
const MAX_SEEDS_MISSING = 2;
export const WITHDRAWN = "withdrawn";

/**
 * `WhyUnseeded` is why a round that this browser bet in lacks its seed. `away`: it made no pledge, or withdrew
 * it. `lost`: the pledge stood, and the seed did not arrive. `barred`: that had happened twice before.
 */
export type WhyUnseeded = Refused | "away" | "lost" | "barred";

/** `pending` is a round whose seed this browser sent, and whose draw it has not been shown. */
export type Proof =
  | { kind: "proved" | "watched" | "pending" }
  | { kind: "missing"; missing: number }
  | { kind: "unseeded"; why: WhyUnseeded };

export function seedsIn(shoeRecord: ShoeRecord, round: number): OwnSeed[] {
  return Object.values(shoeRecord.seeds).filter((own) => own.round === round);
}

/** `drawFacts` returns what is kept of a draw, whose lists may be long. */
export function drawFacts({ player_seeds, missing }: Seeds): Facts {
  return { mix: mixSeeds(player_seeds), seeds: String(player_seeds.length), missing: String(missing.length) };
}

/** `markOwnSeeds` marks this browser's seeds that drew a round, and returns a failure for each that was dropped. */
export function markOwnSeeds(shoeRecord: ShoeRecord, round: number, { player_seeds }: Seeds): Failure[] {
  return seedsIn(shoeRecord, round).flatMap((own) => {
    if (own.sent && player_seeds.includes(own.seed)) own.drew = true;
    else if (own.seed_accepted) return finding("seed_dropped", round, "player_seeds", null, own.seed);
    return [];
  });
}

export function proofOf(shoeRecord: ShoeRecord, round: number, facts = shoeRecord.rounds[round]): Proof {
  const seeds = seedsIn(shoeRecord, round);
  const missing = facts?.missing === undefined ? null : Number(facts.missing);
  if (missing === null && seeds.some(({ sent }) => sent)) return { kind: "pending" };
  if (missing !== null && seeds.some(({ drew }) => drew))
    return missing === 0 ? { kind: "proved" } : { kind: "missing", missing };
  const staked = shoeRecord.bets.some(
    (bet) => bet.round === round && (bet.paid || Object.keys(bet.accepted?.stakes ?? {}).length > 0),
  );
  return staked ? { kind: "unseeded", why: whyUnseeded(shoeRecord, round, facts) } : { kind: "watched" };
}

function whyUnseeded(shoeRecord: ShoeRecord, round: number, facts: Facts = {}): WhyUnseeded {
  const seeds = seedsIn(shoeRecord, round).filter(({ refused }) => refused !== WITHDRAWN);
  const wasLost = (own: OwnSeed) =>
    own.pledge_accepted && !own.withdrawing && own.refused === null && !own.drew;
  if (seeds.some(wasLost)) return "lost";
  const refusal = refusalOf(seeds) ?? "away";
  if (refusal !== "left_out") return refusal;
  const lostBefore = Object.values(shoeRecord.seeds).filter(
    (own) => wasLost(own) && !own.seed_accepted && Number(own.round) < round,
  );
  if (lostBefore.length >= MAX_SEEDS_MISSING) return "barred";
  // A round that no player's seed drew was no crowd's, whatever reason the house gave.
  const empty = facts.seeds === "0" || facts.round_pledges_hash === hashPledges(facts.seal ?? "", []);
  return empty ? "refused" : refusal;
}
