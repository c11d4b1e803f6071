import { useMemo } from "preact/hooks";
import { proofOf } from "../../fairness/proof";
import { newShoeRecord } from "../../fairness/shoeRecord";
import { browserStore, WitnessStorage } from "../../fairness/witness/storage";
import { t } from "../../locales/en/proof";
import { t as sheet } from "../../locales/en/witnessSheet";
import type { RoundDetail } from "../../protocol/api";
import { RoundProof } from "../../ui/witness/RoundProof";

/** `Drawn` says whose seeds drew a blind round, and what the round proved to this browser at the table. */
export function Drawn({ round }: { round: RoundDetail }) {
  const { shoe, table, shoe_number, number, missing } = round;
  const shoeRecord = useMemo(
    () => new WitnessStorage(browserStore()).read(shoe) ?? newShoeRecord(shoe, table, shoe_number),
    [shoe, table, shoe_number],
  );
  return (
    <section class="panel">
      <h2>{t("replayTitle")}</h2>
      {shoeRecord.failures.length > 0 ? (
        <p class="bad">{sheet("failed")}</p>
      ) : (
        <RoundProof number={number} proof={proofOf(shoeRecord, number)} round={round} />
      )}
      {missing && missing.length > 0 && <p class="soft">{t("replayMissing", { count: missing.length })}</p>}
    </section>
  );
}
