import { cardsSeen } from "../../fairness/shoeRecord";
import type { LiveWitness } from "../../fairness/witness/live";
import { t } from "../../locales/en/witnessSheet";
import { Seal, type SealKind } from "./Seal";
import { SheetFoot } from "./SheetFoot";

export function WitnessSheet({ witness }: { witness: LiveWitness }) {
  const { mark, seed, stored, shoeRecord } = witness.status.value;
  const burned = shoeRecord?.facts.burn?.split(" ").length ?? 0;
  const count = Object.values(shoeRecord?.rounds ?? {}).reduce(
    (sum, round) => sum + cardsSeen(round).length,
    burned,
  );
  const lines: [SealKind, string][] = [];
  if (mark === "failed") lines.push(["bad", t("failed")]);
  else if (mark === "unchecked") lines.push(["doubt", t("unchecked")]);
  else if (count > 0) lines.push(["good", t("cards", { count })]);
  lines.push(stored ? [seed === "accepted" ? "good" : "plain", t(seed)] : ["doubt", t("unstored")]);
  return (
    <>
      <p>{t("how")}</p>
      {lines.map(([kind, line]) => (
        <p key={kind + line} class="witness-line">
          <Seal kind={kind} />
          {line}
        </p>
      ))}
      <SheetFoot witness={witness} phraseHint={t("phraseHint")} />
    </>
  );
}
