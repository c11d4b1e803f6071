/** This file holds what one browser saw of one shoe. It only grows, so two tabs' copies can always be merged. */
import { type Coup, deal, nextHand } from "./coup";
import { type Caution, type FileFault, type Finding, finding, type WitnessFault } from "./findings";
import type { PaidBet, ShoeRules } from "./pays";

const MAX_FINDINGS_KEPT = 20;

/** `Facts` is the first value seen of each field. */
export type Facts = Record<string, string>;
export type Failure = Finding<WitnessFault | FileFault>;

export interface OwnSeed {
  seed: string;
  player: string;
  pledge_accepted: boolean;
  /** `refused` is the code with which the server turned the pledge down. */
  refused: string | null;
  sent: boolean;
  seed_accepted: boolean;
  /** `round` is the number of the one round that a blind shoe's seed belongs to. */
  round?: number;
  /** This browser has asked to withdraw the pledge. Once the server agrees, `refused` is `withdrawn`. */
  withdrawing?: boolean;
  /** The seed is among those that drew its round. */
  drew?: boolean;
}

export interface OwnBet {
  round: number;
  player: string;
  accepted: {
    revision: number;
    stakes: Record<string, number>;
    balance: number;
    balance_version: number;
  } | null;
  /**
   * `latest_revision` is the highest revision that may have been accepted, whether or not its stakes were
   * seen.
   */
  latest_revision: number;
  /** The player's socket was open when the round was settled. */
  watched: boolean;
  paid: { bets: PaidBet[]; balance_version: number } | null;
  /** The balance was seen to grow by just what was paid. */
  credited?: boolean;
}

export interface ShoeRecord {
  shoe: string;
  table: string;
  number: number;
  /** `touched_at` is a time on this device's clock. It decides only what is forgotten. */
  touched_at: number;
  facts: Facts;
  pledges_closed: { seq: number; now: number } | null;
  /** `rounds` is keyed by round number. */
  rounds: Record<string, Facts>;
  /** `locks` holds, by a blind round's number, the `seq` at which it was first seen locked. */
  locks?: Record<string, number>;
  /** `seeds` is keyed by pledge. */
  seeds: Record<string, OwnSeed>;
  bets: OwnBet[];
  failures: Failure[];
  cautions: Finding<Caution>[];
  /** `acknowledged` is how many of the failures the player has been shown and has put away. */
  acknowledged: number;
  /** The player has been told how the shoe ended, or that it cannot be audited. */
  closed: boolean;
  /** The server has offered the shoe's file, so the shoe is not looked up again. */
  revealed?: boolean;
}

export function newShoeRecord(shoe: string, table: string, number: number): ShoeRecord {
  const empty = {
    facts: {},
    pledges_closed: null,
    rounds: {},
    seeds: {},
    bets: [],
    failures: [],
    cautions: [],
  };
  return { shoe, table, number, touched_at: 0, ...empty, acknowledged: 0, closed: false };
}

export function addOnce<Item>(list: Item[], item: Item): void {
  const text = JSON.stringify(item);
  if (list.length < MAX_FINDINGS_KEPT && !list.some((other) => JSON.stringify(other) === text))
    list.push(item);
}

export function hasCaution({ cautions }: ShoeRecord, wanted: Caution): boolean {
  return cautions.some(({ code }) => code === wanted);
}

export function factsOf(shoeRecord: ShoeRecord, round: number | null): Facts {
  if (round === null) return shoeRecord.facts;
  shoeRecord.rounds[round] ??= {};
  return shoeRecord.rounds[round];
}

/** `keep` keeps the first value of each field. A different one later is a failure. */
export function keep(
  shoeRecord: ShoeRecord,
  round: number | null,
  seen: Record<string, string | null>,
): void {
  const facts = factsOf(shoeRecord, round);
  for (const [field, value] of Object.entries(seen)) {
    if (value === null) continue;
    facts[field] ??= value;
    if (facts[field] !== value)
      addOnce(shoeRecord.failures, finding("changed", round, field, value, facts[field]));
  }
}

/** `differences` returns a failure for each field that the audit file gives otherwise than it was seen. */
export function differences(seen: Facts, round: number | null, filed: Facts): Failure[] {
  return Object.entries(filed)
    .filter(([field, says]) => seen[field] !== undefined && seen[field] !== says)
    .map(([field, says]) => finding("rewritten", round, field, says, seen[field]));
}

export function keepLock(shoeRecord: ShoeRecord, round: number, seq: number): void {
  shoeRecord.locks ??= {};
  shoeRecord.locks[round] = Math.min(seq, shoeRecord.locks[round] ?? seq);
}

/** `rulesFact` returns the rules that the audit format knows, in one spelling. */
export function rulesFact(rules: ShoeRules): string {
  const { decks, cut_card, variant, commission_bp, tie_pays } = rules;
  const side_bets = [...rules.side_bets].sort();
  const shoe = rules.shoe === "sealed" ? undefined : rules.shoe;
  return JSON.stringify({ decks, cut_card, variant, commission_bp, tie_pays, side_bets, shoe });
}

/** `kindOf` returns the kind of shoe that the first rules seen gave. */
export function kindOf({ facts }: ShoeRecord): string {
  return JSON.parse(facts.rules ?? "{}").shoe ?? "sealed";
}

export function roundNumber(shoeRecord: ShoeRecord, id: string): number | null {
  const found = Object.entries(shoeRecord.rounds).find(([, facts]) => facts.id === id);
  return found ? Number(found[0]) : null;
}

/** `cardsSeen` returns a round's cards from its first, as far as none was missed. */
export function cardsSeen(facts: Facts): string[] {
  const cards: string[] = [];
  for (let card = facts.card_0; card !== undefined; card = facts[`card_${cards.length}`]) cards.push(card);
  return cards;
}

export function finishedCoup(facts: Facts | undefined): Coup | null {
  const coup = deal(cardsSeen(facts ?? {}));
  return nextHand(coup) === null ? coup : null;
}

export function ownBet(shoeRecord: ShoeRecord, round: number, player: string): OwnBet {
  let bet = shoeRecord.bets.find((each) => each.round === round && each.player === player);
  if (bet === undefined) {
    bet = { round, player, accepted: null, latest_revision: 0, watched: false, paid: null };
    shoeRecord.bets.push(bet);
  }
  return bet;
}

/** `merge` adds all that `other` knows to `shoeRecord`. */
export function merge(shoeRecord: ShoeRecord, other: ShoeRecord): void {
  for (const failure of other.failures) addOnce(shoeRecord.failures, failure);
  for (const caution of other.cautions) addOnce(shoeRecord.cautions, caution);
  keep(shoeRecord, null, other.facts);
  for (const [round, facts] of Object.entries(other.rounds)) keep(shoeRecord, Number(round), facts);
  for (const [pledge, theirs] of Object.entries(other.seeds)) {
    const ours = shoeRecord.seeds[pledge] ?? { ...theirs };
    ours.pledge_accepted ||= theirs.pledge_accepted;
    ours.refused ??= theirs.refused;
    ours.sent ||= theirs.sent;
    ours.seed_accepted ||= theirs.seed_accepted;
    if (theirs.withdrawing) ours.withdrawing = true;
    if (theirs.drew) ours.drew = true;
    shoeRecord.seeds[pledge] = ours;
  }
  for (const theirs of other.bets) {
    const ours = ownBet(shoeRecord, theirs.round, theirs.player);
    if ((theirs.accepted?.revision ?? 0) > (ours.accepted?.revision ?? 0)) ours.accepted = theirs.accepted;
    ours.latest_revision = Math.max(ours.latest_revision, theirs.latest_revision);
    ours.watched ||= theirs.watched;
    ours.paid ??= theirs.paid;
    if (theirs.credited) ours.credited = true;
  }
  for (const [round, seq] of Object.entries(other.locks ?? {})) keepLock(shoeRecord, Number(round), seq);
  shoeRecord.pledges_closed ??= other.pledges_closed;
  shoeRecord.acknowledged = Math.max(shoeRecord.acknowledged, other.acknowledged);
  shoeRecord.closed ||= other.closed;
  if (other.revealed) shoeRecord.revealed = true;
}
