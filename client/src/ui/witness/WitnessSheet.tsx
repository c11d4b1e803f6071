import { useId } from "preact/hooks";
import { cardsSeen } from "../../fairness/shoeRecord";
import { type LiveWitness, luckyPhrase } from "../../fairness/witness/live";
import { t as witnessText } from "../../locales/en/witness";
import { t } from "../../locales/en/witnessSheet";
import { Button } from "../Button";
import { Seal, type SealKind } from "./Seal";
import { shoeAddress } from "./WitnessAlerts";

const MAX_PHRASE_CHARACTERS = 200;

export function WitnessSheet({ witness }: { witness: LiveWitness }) {
  const { mark, seed, stored, shoeRecord } = witness.status.value;
  const previous = witness.store.received.value?.previous_shoe;
  const hint = useId();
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
      <label class="witness-phrase">
        {t("phrase")}
        <input
          value={luckyPhrase}
          maxLength={MAX_PHRASE_CHARACTERS}
          autocomplete="off"
          aria-describedby={hint}
          onInput={(event) => {
            luckyPhrase.value = event.currentTarget.value;
          }}
        />
      </label>
      <p id={hint} class="soft witness-hint">
        {t("phraseHint")}
      </p>
      <div class="witness-actions">
        {shoeRecord && mark === "failed" && (
          <Button kind="primary" onClick={() => witness.saveEvidence(shoeRecord.shoe)}>
            {witnessText("saveEvidence")}
          </Button>
        )}
        {shoeRecord && (
          <a class="button" href={shoeAddress(shoeRecord.shoe)}>
            {t("thisShoe")}
          </a>
        )}
        {previous && previous !== shoeRecord?.shoe && (
          <a class="button" href={shoeAddress(previous)}>
            {t("lastShoe")}
          </a>
        )}
      </div>
    </>
  );
}
