/** This file works a shoe out again from its seeds, and compares the audit file with the result. */
import { FILE_CHECKS, type FileCheck, type FileFault, type Finding, finding, type Remark } from "../findings";
import { checkBlind } from "./blind";
import { type AuditFile, checkForm, kindOfFile, NAMED_KINDS } from "./form";
import type { JsonObject } from "./json";
import { checkReal } from "./real";
import type { Dealt, Report } from "./rounds";
import { checkSealed } from "./sealed";
import { isSigned } from "./signature";

/** Every problem is counted, and this many of each check's are listed. */
const MAX_PROBLEMS_LISTED = 50;

export interface CheckResult {
  check: FileCheck;
  /** `ran` is false when a malformed file kept the check from running. */
  ran: boolean;
  count: number;
  problems: Finding<FileFault>[];
}

export interface Verdict {
  checks: CheckResult[];
  notes: Finding<Remark>[];
  /** `shoe` holds the file and the cards that its seeds give. It is null if the file is malformed. */
  shoe: ({ file: AuditFile } & Dealt) | null;
}

const CHECKS_LEFT_OUT: Record<AuditFile["kind"], FileCheck[]> = {
  sealed: [],
  blind: ["burn"],
  real: ["commitment", "seeds", "shuffle", "burn"],
};

/** `wanted` is the id of the shoe that the file was asked for, if it was. */
export function verifyShoe(document: JsonObject, wanted: string | null = null): Verdict {
  const leftOut = CHECKS_LEFT_OUT[kindOfFile(document)];
  const checks = FILE_CHECKS.filter((check) => !leftOut.includes(check)).map(
    (check): CheckResult => ({ check, ran: check === "form", count: 0, problems: [] }),
  );
  const report: Report = (check, problem) => {
    const result = checks.find((each) => each.check === check) as CheckResult;
    if (++result.count <= MAX_PROBLEMS_LISTED) result.problems.push(problem);
  };
  const file = checkForm(document, (problem) => report("form", problem));
  if (file === null) return { checks, notes: [], shoe: null };
  for (const result of checks) result.ran = true;

  if (wanted !== null && file.shoe !== wanted)
    report("form", finding("other_shoe", null, "shoe", file.shoe, wanted));
  checkRules(file, report);
  const dealt =
    file.kind === "sealed"
      ? checkSealed(file, report)
      : file.kind === "blind"
        ? checkBlind(file, report)
        : checkReal(file, report);
  if (!isSigned(document, file.public_key, file.signature)) {
    report("signature", finding("wrong_signature", null, "signature"));
  }
  const early =
    file.ended === (file.kind === "real" ? "closed" : "cut_card")
      ? []
      : [finding<Remark>("early_end", null, "ended", file.ended)];
  return { checks, notes: [...early, ...dealt.notes], shoe: { file, ...dealt } };
}

function checkRules({ kind, rules }: AuditFile, report: Report): void {
  const { variant, commission_bp, side_bets, shoe } = rules;
  if (kind === "sealed" && NAMED_KINDS.some((named) => named === shoe))
    report("form", finding("not_allowed", null, "shoe", shoe, "sealed"));
  if (variant !== "classic" && commission_bp !== 0) {
    report("form", finding("not_allowed", null, "commission_bp", commission_bp, 0));
  }
  const repeated = side_bets.find((spot, place) => side_bets.indexOf(spot) !== place);
  if (repeated) report("form", finding("repeated", null, "side_bets", repeated));
}
