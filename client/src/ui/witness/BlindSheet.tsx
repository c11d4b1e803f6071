import { useEffect, useState } from "preact/hooks";
import type { LiveWitness } from "../../fairness/witness/live";
import { t } from "../../locales/en/proof";
import { t as sheet } from "../../locales/en/witnessSheet";
import type { RoundDetail } from "../../protocol/api";
import { RoundProof } from "./RoundProof";
import { Seal } from "./Seal";
import { SheetFoot } from "./SheetFoot";

/** A crowd's round is large, so only the one that was last when the sheet opened is fetched. */
function useDrawn(witness: LiveWitness, id: string | undefined): RoundDetail | undefined {
  const [asked] = useState(id);
  const [round, setRound] = useState<RoundDetail>();
  useEffect(() => {
    // Without the round, the sheet only lacks the names.
    if (asked) witness.fetchDraw(asked).then(setRound, () => {});
  }, [witness, asked]);
  return asked === id ? round : undefined;
}

/** `BlindSheet` says what the last round of a blind shoe proved, and what it did not. */
export function BlindSheet({ witness }: { witness: LiveWitness }) {
  const { mark, stored, last } = witness.status.value;
  const round = useDrawn(witness, last?.id);
  const trouble = mark === "failed" ? sheet("failed") : mark === "unchecked" ? t("unchecked") : null;
  return (
    <>
      {(trouble || !stored) && (
        <p class="witness-line">
          <Seal kind={mark === "failed" ? "bad" : "doubt"} />
          {trouble ?? sheet("unstored")}
        </p>
      )}
      {last && !trouble && <RoundProof number={last.number} proof={last.proof} round={round} />}
      <p>{t("how")}</p>
      <details class="proof-more">
        <summary>{t("limits")}</summary>
        <ul class="bullets">
          <li>{t("limitRefuse")}</li>
          <li>{t("limitPage")}</li>
          <li>{t("limitBets")}</li>
        </ul>
      </details>
      <SheetFoot witness={witness} phraseHint={t("phraseHint")} />
    </>
  );
}
