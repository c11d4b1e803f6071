/** This file holds what the verifier and the witness find, as data. The locale files put it into words. */

export const FILE_CHECKS = [
  "form",
  "commitment",
  "seeds",
  "shuffle",
  "burn",
  "cards",
  "payouts",
  "ending",
  "signature",
] as const;
export type FileCheck = (typeof FILE_CHECKS)[number];

/** `Form` lists the forms that a value may be required to have. */
export type Form =
  "text" | "count" | "amount" | "stake" | "hex" | "signature" | "card" | "list" | "object" | "range";

export type FileFault =
  | `not_${Form}`
  | "missing"
  | "not_allowed"
  | "not_integer"
  | "not_ascending"
  | "repeated"
  | "wrong_commitment"
  | "unpledged_seed"
  | "wrong_shuffle"
  | "wrong_burn"
  | "wrong_round"
  | "wrong_drawing"
  | "one_too_many"
  | "not_ascii"
  | "wrong_seal"
  | "wrong_pledges_hash"
  | "wrong_bets_hash"
  | "wrong_pay"
  | "stopped_early"
  | "past_last_hand"
  | "other_shoe"
  | "wrong_signature";

export type WitnessFault =
  | "changed"
  | "broken_seal"
  | "misdealt"
  | "wrong_reveal"
  | "pledge_asked_again"
  | "reopened"
  | "wrong_left"
  | "wrong_draw"
  | "mispaid"
  | "wrong_balance"
  | "stake_changed"
  | "rewritten"
  | "seed_dropped"
  | "round_dropped"
  | "unreadable";

/** A `Caution` is worth telling, but an honest server can cause it too. */
export type Caution =
  | "new_key"
  | "pledge_refused_again"
  | "seed_missing"
  | "stake_differs"
  | "lost_in_restore"
  | "seed_voided"
  | "shoe_missing"
  | "beyond_this_page"
  | "shoe_unrevealed";

export type Remark =
  | "early_end"
  | "seeds_missing"
  | "seeds_missing_in_restore"
  | "round_seeds_missing"
  | "round_unseeded"
  | "voided";

/** `says` is what the file or the server says, and `should` what it ought to. */
export interface Finding<Code extends string = FileFault | WitnessFault | Caution | Remark> {
  code: Code;
  round: number | null;
  field: string | null;
  says: string | null;
  should: string | null;
  /** `bet` names the spot and the player, where the finding is about one bet. */
  bet?: string;
}

const MAX_QUOTED_CHARACTERS = 200;

export function finding<Code extends string>(
  code: Code,
  round: number | null = null,
  field: string | null = null,
  says: unknown = null,
  should: unknown = null,
): Finding<Code> {
  return { code, round, field, says: quote(says), should: quote(should) };
}

function quote(value: unknown): string | null {
  if (value === null || value === undefined) return null;
  const text = typeof value === "string" ? value : JSON.stringify(value);
  return text.length > MAX_QUOTED_CHARACTERS ? `${text.slice(0, MAX_QUOTED_CHARACTERS)}…` : text;
}
