/** This file holds a browser's own part in a shuffle: when it may pledge, and when it may give up its seed. */
import { finding } from "./findings";
import { digest } from "./hashes";
import { addOnce, keep, type OwnSeed, type ShoeRecord } from "./shoeRecord";

const MAX_SEEDS_PER_SHOE = 16;

/**
 * `Refused` is why the server turned a pledge down: the list was full, had closed, or had one from this
 * account.
 */
export type Refused = "left_out" | "late" | "elsewhere" | "refused";
export type SeedState = "accepted" | "pledged" | Refused | "none";

const REFUSALS: Record<string, Refused> = {
  pledges_full: "left_out",
  wrong_phase: "late",
  already_pledged: "elsewhere",
};

export function refusalOf(seeds: OwnSeed[]): Refused | null {
  const code = seeds.find(({ refused }) => refused !== null)?.refused;
  return code ? (REFUSALS[code] ?? "refused") : null;
}

function seedsOf(shoeRecord: ShoeRecord, player: string | null): OwnSeed[] {
  return Object.values(shoeRecord.seeds).filter((seed) => seed.player === player);
}

export function seedState(shoeRecord: ShoeRecord, player: string | null): SeedState {
  const seeds = seedsOf(shoeRecord, player);
  if (seeds.some((seed) => seed.seed_accepted)) return "accepted";
  if (seeds.some((seed) => seed.pledge_accepted)) return "pledged";
  return refusalOf(seeds) ?? "none";
}

/**
 * `pledgeToSend` returns the pledge to send, or null. `drawn` is the one that this page has made before, if
 * any.
 *
 * Only that one is ever sent again. A seed from storage may have been given up by another tab, and a fresh
 * seed costs nothing.
 */
export function pledgeToSend(
  shoeRecord: ShoeRecord,
  player: string,
  drawn: string | null,
  drawSeed: () => string,
): string | null {
  if (shoeRecord.facts.pledges_hash !== undefined || shoeRecord.failures.length > 0) return null;
  if (seedsOf(shoeRecord, player).some((seed) => seed.pledge_accepted || seed.sent)) return null;
  const own = shoeRecord.seeds[drawn ?? ""];
  if (own?.player === player) return own.refused === null ? drawn : null;
  if (Object.keys(shoeRecord.seeds).length >= MAX_SEEDS_PER_SHOE) return null;
  return addSeed(shoeRecord, drawSeed(), player);
}

/** `addSeed` stores a new seed, for the shuffle or for one `round` of a blind shoe, and returns its pledge. */
export function addSeed(shoeRecord: ShoeRecord, seed: string, player: string, round?: number): string {
  const pledge = digest(seed);
  const fresh = { pledge_accepted: false, refused: null, sent: false, seed_accepted: false };
  shoeRecord.seeds[pledge] = { seed, player, ...fresh, ...(round && { round }) };
  return pledge;
}

/**
 * `pledgesDue` returns the player's pledges whose seeds are due: the accepted one, or each whose answer was
 * lost.
 */
export function pledgesDue(shoeRecord: ShoeRecord, player: string): string[] {
  return shoeRecord.facts.pledges_hash === undefined ? [] : pledgesOpen(shoeRecord, player);
}

/** `pledgesOpen` returns the player's pledges that the server may hold without their seeds. */
export function pledgesOpen(shoeRecord: ShoeRecord, player: string): string[] {
  if (shoeRecord.failures.length > 0) return [];
  const answered = seedsOf(shoeRecord, player).some((seed) => seed.pledge_accepted);
  const isOpen = (own: OwnSeed) =>
    own.player === player && !own.seed_accepted && (answered ? own.pledge_accepted : own.refused === null);
  return Object.entries(shoeRecord.seeds).flatMap(([pledge, own]) => (isOpen(own) ? pledge : []));
}

/**
 * The server asks for pledges. If they have closed before, that is a failure, unless the request may
 * be an old one: read late by this tab, or sent by a node that has fallen behind.
 */
export function seeCallForPledges(
  shoeRecord: ShoeRecord,
  call: { seq: number; now: number },
  inOrder: boolean,
): void {
  const closed = shoeRecord.pledges_closed;
  if (closed === null) return;
  if (inOrder || call.seq >= closed.seq) addOnce(shoeRecord.failures, finding("pledge_asked_again"));
  else if (call.now > closed.now) addOnce(shoeRecord.cautions, finding("pledge_refused_again"));
}

export function seeClose(
  shoeRecord: ShoeRecord,
  pledgesHash: string,
  { seq, now }: { seq: number; now: number },
): void {
  keep(shoeRecord, null, { pledges_hash: pledgesHash });
  shoeRecord.pledges_closed ??= { seq, now };
}
