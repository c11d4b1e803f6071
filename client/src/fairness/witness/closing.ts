/** This file finds out how a witnessed shoe ended. The table page loads this when a shoe first does. */
import { ApiFailure, api } from "../../net/api";
import type { ShoeDetail } from "../../protocol/api";
import { type Caution, type Finding, finding } from "../findings";
import { MAX_FILE_BYTES, MAX_UNASKED_BYTES } from "../limits";
import type { ShoeRecord } from "../shoeRecord";
import { auditServed, downloadAudit } from "../verifier/served";

export type Closing =
  | { kind: "live" }
  | { kind: "withheld"; caution: Finding<Caution> }
  | { kind: "large"; bytes: number | null }
  | ({
      kind: "audited";
      file: Blob | null;
      rounds: number;
      unsteered: boolean;
      ended: string | null;
    } & Found);

type Found = Pick<ShoeRecord, "failures" | "cautions">;

function unaudited({ failures = [], cautions = [] }: Partial<Found>, file: Blob | null = null): Closing {
  return { kind: "audited", file, rounds: 0, unsteered: false, ended: null, failures, cautions };
}

/**
 * `overdue` says that the table has moved on from the shoe. `closeShoe` rejects when it is worth trying
 * again.
 */
export async function closeShoe(shoeRecord: ShoeRecord, overdue: boolean, asked: boolean): Promise<Closing> {
  const { shoe } = shoeRecord;
  let detail: ShoeDetail;
  try {
    detail = await api<ShoeDetail>(`/api/shoes/${encodeURIComponent(shoe)}`);
  } catch (failure) {
    const missing = failure instanceof ApiFailure && failure.status === 404 && failure.code !== "unreachable";
    if (missing) return { kind: "withheld", caution: finding("shoe_missing") };
    throw failure;
  }
  if (detail.ended === null)
    return overdue ? { kind: "withheld", caution: finding("shoe_unrevealed") } : { kind: "live" };

  const maxBytes = asked ? MAX_FILE_BYTES : MAX_UNASKED_BYTES;
  const file = (detail.audit_bytes ?? 0) > maxBytes ? null : await downloadAudit(shoe, { maxBytes });
  if (file === null && !asked) return { kind: "large", bytes: detail.audit_bytes };
  const outcome = file && (await auditServed(shoe, file, shoeRecord));
  if (outcome?.kind === "report") {
    const { failures, witness, shoe: drawn } = outcome;
    const unsteered = witness?.unsteered ?? false;
    const rounds = drawn?.rounds.length ?? 0;
    const ended = drawn?.ended ?? null;
    return { kind: "audited", file, rounds, unsteered, ended, failures, cautions: witness?.cautions ?? [] };
  }
  const cause = outcome?.cause ?? "too_large";
  // An upgraded server, or a vast table, can outgrow this page honestly.
  if (cause === "newer_format" || cause === "too_large")
    return unaudited({ cautions: [finding("beyond_this_page")] });
  return unaudited({ failures: [finding("unreadable", null, null, cause)] }, file);
}
