/** This file compares an audit file with what this browser saw while the shoe was played. */
import { finding } from "../findings";
import { hashPledges, mixSeeds } from "../hashes";
import type { Proof } from "../proof";
import { type Refused, refusalOf } from "../seeding";
import { addOnce, differences, type Facts, type Failure, rulesFact, type ShoeRecord } from "../shoeRecord";
import { holdStakes, spellPaid } from "../stakes";
import { examineDraws } from "./examineDraws";
import type { AuditFile, AuditRound, SealedFile } from "./form";

/**
 * `in`: a seed of this browser's is in the file. `missing`: its pledge is, and it is not. `restored`: the
 * shoe comes from a backup that was made before the seed came.
 */
export type OwnSeedFate = "in" | "missing" | "restored" | Refused | "none";

export interface Examination {
  /** `failures` holds the failures found during play and those found by this audit. */
  failures: Failure[];
  cautions: ShoeRecord["cautions"];
  seed: OwnSeedFate;
  /** The browser's seed is in the file, with a seed for every pledge of the list that it saw closed. */
  unsteered: boolean;
  saw_seal: boolean;
  /**
   * `rounds_seen` holds the numbers of the file's rounds whose seal this browser saw, and of those that it
   * bet in.
   */
  rounds_seen: number[];
  rounds_bet: number[];
  /**
   * `rounds_uncredited` holds those of `rounds_bet` that paid something, which this browser did not see reach
   * the balance.
   */
  rounds_uncredited: number[];
  /** `proofs` says what each round of a blind shoe proved to this browser. */
  proofs: Proof[];
}

const NO_SHUFFLE = { seed: "none", unsteered: false, saw_seal: false } as const;

const NO_DRAWS = { failures: [], proofs: [] };

export function examine(file: AuditFile, seen: ShoeRecord): Examination {
  const shoeRecord = structuredClone(seen);
  // The file is here, so a warning that there is none does not hold.
  shoeRecord.cautions = shoeRecord.cautions.filter(
    ({ code }) => code !== "shoe_unrevealed" && code !== "shoe_missing",
  );
  const restored = file.ended === "restored";
  const { public_key, table } = file;
  // A real shoe's file has neither, so it differs from a shoe that this browser saw committed.
  const { commitment = "–", server_seed = "–" } = file.kind === "real" ? {} : file;
  const frozen = {
    public_key,
    commitment,
    server_seed,
    table,
    rules: rulesFact({ ...file.rules, shoe: file.kind }),
  };
  const failures = differences({ ...shoeRecord.facts, table: shoeRecord.table }, null, frozen);
  if (!restored) failures.push(...differences(shoeRecord.facts, null, { ended: file.ended }));

  const numbers = Object.keys(shoeRecord.rounds).map(Number);
  const lost = numbers.filter((number) => file.rounds[number - 1] === undefined);
  const { failures: ofSeeds, ...seeded } =
    file.kind === "sealed"
      ? examineShuffle(file, shoeRecord, lost)
      : { ...NO_SHUFFLE, ...(file.kind === "blind" ? examineDraws(file, shoeRecord, lost) : NO_DRAWS) };
  failures.push(...ofSeeds);
  if (!restored) failures.push(...lost.map((number) => finding("round_dropped", number)));
  for (const number of numbers) {
    const round = file.rounds[number - 1];
    if (round) failures.push(...differences(shoeRecord.rounds[number] ?? {}, number, roundFacts(round)));
  }

  const roundsBet = new Set<number>();
  const uncredited = new Set<number>();
  for (const bet of shoeRecord.bets) {
    const filed = file.rounds[bet.round - 1]?.bets.filter(({ player_id }) => player_id === bet.player);
    if (filed === undefined) continue;
    if (bet.paid === null) holdStakes(shoeRecord, bet, filed);
    else
      failures.push(
        ...differences({ payout: spellPaid(bet.paid.bets) }, bet.round, { payout: spellPaid(filed) }),
      );
    const doubted = shoeRecord.cautions.some(({ round }) => round === bet.round);
    if (filed.length === 0 || !(bet.paid || bet.accepted) || doubted) continue;
    roundsBet.add(bet.round);
    if (!bet.credited && filed.some(({ returned }) => returned > 0)) uncredited.add(bet.round);
  }

  for (const failure of failures) addOnce(shoeRecord.failures, failure);
  return {
    failures: shoeRecord.failures,
    cautions: shoeRecord.cautions,
    ...seeded,
    rounds_seen: numbers.filter((number) => !lost.includes(number)),
    rounds_bet: [...roundsBet],
    rounds_uncredited: [...uncredited],
  };
}

function examineShuffle(file: SealedFile, shoeRecord: ShoeRecord, lost: number[]) {
  const restored = file.ended === "restored";
  // A backup from before the shuffle has fewer seeds, so restoring it gives another order.
  const reshuffled = restored && file.rounds.length === 0;
  const failures = shuffleFailures(file, shoeRecord);
  if (restored && (lost.length > 0 || (reshuffled && failures.length > 0)))
    addOnce(shoeRecord.cautions, finding("lost_in_restore", null, "rounds", lost.length));
  const seed = seedFate(file, shoeRecord, reshuffled);
  const unanswered = Object.values(shoeRecord.seeds).some(
    (own) => own.sent && !own.seed_accepted && own.refused === null,
  );
  if (seed !== "in" && unanswered && !reshuffled) addOnce(shoeRecord.cautions, finding("seed_missing"));
  return {
    failures: reshuffled ? [] : failures,
    seed,
    unsteered: seed === "in" && file.player_seeds.length === file.pledges.length && failures.length === 0,
    saw_seal: shoeRecord.facts.seal === file.seal,
    proofs: [],
  };
}

function shuffleFailures(file: SealedFile, shoeRecord: ShoeRecord): Failure[] {
  const failures: Failure[] = [];
  for (const [pledge, own] of Object.entries(shoeRecord.seeds)) {
    if (own.seed_accepted && !file.player_seeds.includes(own.seed)) {
      failures.push(finding("seed_dropped", null, "player_seeds", null, own.seed));
    } else if (own.pledge_accepted && !file.pledges.includes(pledge)) {
      failures.push(finding("seed_dropped", null, "pledges", null, pledge));
    }
  }
  const filed = {
    pledges_hash: hashPledges(file.commitment, file.pledges),
    mix: mixSeeds(file.player_seeds),
    seal: file.seal,
    burn: file.burn.join(" "),
  };
  return [...failures, ...differences(shoeRecord.facts, null, filed)];
}

function roundFacts({
  id,
  seal = "–",
  winner,
  player,
  banker,
}: Omit<AuditRound, "seal"> & { seal?: string }): Facts {
  const dealt = [player[0], banker[0], player[1], banker[1], ...player.slice(2), ...banker.slice(2)];
  const cards = Array.from({ length: 6 }, (_, index) => [`card_${index}`, dealt[index] ?? "–"]);
  return { id, seal, winner, ...Object.fromEntries(cards) };
}

function seedFate(file: SealedFile, shoeRecord: ShoeRecord, reshuffled: boolean): OwnSeedFate {
  const seeds = Object.values(shoeRecord.seeds);
  if (seeds.some((own) => own.sent && file.player_seeds.includes(own.seed))) return "in";
  const listed = Object.entries(shoeRecord.seeds).some(
    ([pledge, own]) => own.pledge_accepted || file.pledges.includes(pledge),
  );
  if (listed) return reshuffled ? "restored" : "missing";
  // A pledge that got no answer, and is not in the list, did not arrive while the list was open.
  return refusalOf(seeds) ?? (seeds.length > 0 ? "late" : "none");
}
