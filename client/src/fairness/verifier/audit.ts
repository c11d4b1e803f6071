/** This file runs a whole audit, from a file's bytes to a report that is small enough to hand to a page. */

import type { Finding, Remark } from "../findings";
import type { Failure, ShoeRecord } from "../shoeRecord";
import { type Claims, claimsOf } from "./claims";
import { type Examination, examine } from "./examine";
import type { AuditFile } from "./form";
import { type JsonObject, Unreadable, type UnreadableCause } from "./json";
import { readAuditFile } from "./reader";
import type { PlacedCoup } from "./shoe";
import { type CheckResult, type Verdict, verifyShoe } from "./verify";

/** `shoe` is the one that the file was asked for, and null for a file that someone brought. */
export interface AuditRequest {
  shoe: string | null;
  shoeRecords: ShoeRecord[];
}

export type Stage = "downloading" | "reading" | "checking";

/** `share` runs from 0 to 1, and is null when it is not known. */
export interface Progress {
  stage: Stage;
  share: number | null;
}

export interface DrawnRound extends PlacedCoup {
  id: string;
  number: number;
}

/** The order of the cards and the hands come from the seeds, whatever the file says of them. */
export interface DrawnShoe
  extends Pick<AuditFile, "kind" | "shoe" | "table" | "number" | "rules" | "ended" | "public_key"> {
  cards: string[];
  burned: number;
  rounds: DrawnRound[];
  bets: number;
  seeds: number;
}

export interface Report {
  kind: "report";
  /** `about` is the id of the shoe that was audited, unless the file is too malformed to say. */
  about: string | null;
  checks: CheckResult[];
  /** `failures` holds the witness's failures, then those of `checks`. The shoe passes if there are none. */
  failures: Failure[];
  notes: Finding<Remark>[];
  shoe: DrawnShoe | null;
  /** `witness` is null if this browser saw nothing of the shoe. */
  witness: Examination | null;
  /** `claims` holds what an evidence file says besides, if the audit file came in one. */
  claims?: Claims;
}

export type Outcome =
  Report | { kind: "unreadable"; cause: UnreadableCause; detail: string; claims?: Claims };

export function audit(
  bytes: Uint8Array,
  request: AuditRequest,
  report: (progress: Progress) => void,
): Outcome {
  const brought: { claims?: Claims } = {};
  const takeEvidence = (evidence: JsonObject) => {
    brought.claims = claimsOf(evidence);
  };
  try {
    // The server must give out the audit file itself. Only a file that someone brings may be evidence.
    const onEvidence = request.shoe === null ? takeEvidence : undefined;
    const document = readAuditFile(bytes, (share) => report({ stage: "reading", share }), onEvidence);
    report({ stage: "checking", share: null });
    const { checks, notes, shoe } = verifyShoe(document, request.shoe);
    const about = request.shoe ?? shoe?.file.shoe ?? null;
    const shoeRecord = request.shoeRecords.find((each) => each.shoe === about);
    const witness = shoe && shoeRecord ? examine(shoe.file, shoeRecord) : null;
    const failures = [
      ...((witness ?? shoeRecord)?.failures ?? []),
      ...checks.flatMap(({ problems }) => problems),
    ];
    return {
      kind: "report",
      about,
      checks,
      failures,
      notes,
      shoe: shoe && draw(shoe),
      witness,
      ...brought,
    };
  } catch (error) {
    if (error instanceof Unreadable)
      return { kind: "unreadable", cause: error.cause, detail: error.detail, ...brought };
    throw error;
  }
}

function draw({ file, cards, burned, coups }: NonNullable<Verdict["shoe"]>): DrawnShoe {
  const { kind, shoe, table, number, ended, public_key } = file;
  const { decks, cut_card, variant, commission_bp, tie_pays, side_bets } = file.rules;
  const seeded: { player_seeds: string[] }[] =
    file.kind === "sealed" ? [file] : file.kind === "blind" ? file.rounds : [];
  return {
    ...{ kind, shoe, table, number, ended, public_key, cards, burned },
    rules: { decks, cut_card, variant, commission_bp, tie_pays, side_bets },
    rounds: coups.map((coup, place) => ({ ...coup, id: file.rounds[place]?.id ?? "", number: place + 1 })),
    bets: file.rounds.reduce((sum, round) => sum + round.bets.length, 0),
    seeds: seeded.reduce((sum, { player_seeds }) => sum + player_seeds.length, 0),
  };
}
