import { useId } from "preact/hooks";
import { type LiveWitness, luckyPhrase } from "../../fairness/witness/live";
import { t as witnessText } from "../../locales/en/witness";
import { t } from "../../locales/en/witnessSheet";
import { Button } from "../Button";
import { shoeAddress } from "./WitnessAlerts";

const MAX_PHRASE_CHARACTERS = 200;

/** `SheetFoot` ends the witness's sheet at any table, with the lucky phrase and the links. */
export function SheetFoot({ witness, phraseHint }: { witness: LiveWitness; phraseHint: string }) {
  const { mark, shoeRecord } = witness.status.value;
  const previous = witness.store.received.value?.previous_shoe;
  const hint = useId();
  return (
    <>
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
        {phraseHint}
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
