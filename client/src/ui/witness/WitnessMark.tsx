import { useState } from "preact/hooks";
import type { LiveWitness } from "../../fairness/witness/live";
import { t } from "../../locales/en/witness";
import { Dialog } from "../Dialog";
import { onDemand } from "../onDemand";
import { Seal } from "./Seal";
import "./WitnessMark.css";

const WitnessSheet = onDemand(async () => (await import("./WitnessSheet")).WitnessSheet);
const BlindSheet = onDemand(async () => (await import("./BlindSheet")).BlindSheet);

const LOOKS = {
  waiting: ["plain", "markWaiting"],
  shuffling: ["plain", "markShuffling"],
  checked: ["good", "markChecked"],
  unchecked: ["doubt", "markUnchecked"],
  blind: ["plain", "markBlind"],
  proved: ["good", "markProved"],
  unproved: ["plain", "markUnproved"],
  crowd: ["plain", "markCrowd"],
  failed: ["bad", "markFailed"],
} as const;

/**
 * `WitnessMark` shows the quiet mark. It opens a sheet that says what has been checked, and takes a lucky
 * phrase.
 */
export function WitnessMark({ witness }: { witness: LiveWitness }) {
  const [open, setOpen] = useState(false);
  const { mark, seed } = witness.status.value;
  const blind = witness.store.received.value?.rules.shoe === "blind";
  const [kind, label] = LOOKS[mark];
  return (
    <>
      <button
        type="button"
        class="witness-mark"
        data-mark={mark}
        data-seed={seed}
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        <Seal key={mark} kind={kind} />
        <span>{t(label)}</span>
      </button>
      {open && (
        <Dialog title={t("sheetTitle")} onClose={() => setOpen(false)}>
          {blind ? <BlindSheet witness={witness} /> : <WitnessSheet witness={witness} />}
        </Dialog>
      )}
    </>
  );
}
