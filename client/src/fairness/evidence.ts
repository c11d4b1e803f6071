import { ROOT } from "../root";
import type { Failure, ShoeRecord } from "./shoeRecord";

interface Evidence {
  shoe: string;
  findings: (Failure | ShoeRecord["cautions"][number])[];
  shoeRecord: ShoeRecord | null;
  file: Blob | null;
}

/**
 * `saveEvidence` hands the player one file with what was found, what their browser saw, and the signed file's
 * exact text.
 */
export async function saveEvidence({ shoe, findings, shoeRecord, file }: Evidence): Promise<void> {
  const evidence = {
    format: "baccarat-evidence/1",
    saved_at: Date.now(),
    server: location.origin + ROOT,
    shoe,
    findings,
    // The evidence format publishes this field's name.
    testimony: shoeRecord,
    audit_file: (await file?.text()) ?? null,
  };
  const link = document.createElement("a");
  link.href = URL.createObjectURL(
    new Blob([JSON.stringify(evidence, null, 2)], { type: "application/json" }),
  );
  link.download = `evidence-${shoe}.json`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
