import { useId, useRef, useState } from "preact/hooks";
import { t } from "../locales/en/invite";
import { Button } from "./Button";
import "./Copyable.css";

/** `Copyable` shows a labelled value with a button that copies it. */
export function Copyable({ label, value }: { label: string; value: string }) {
  const id = useId();
  const box = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<boolean>();
  const copy = async () => {
    box.current?.focus();
    box.current?.setSelectionRange(0, value.length);
    try {
      await navigator.clipboard.writeText(value);
      setCopied(true);
    } catch {
      // Plain HTTP has no clipboard API.
      setCopied(document.execCommand("copy"));
    }
  };
  return (
    <div class="copyable">
      <label for={id}>{label}</label>
      <span class={copied ? "good" : "bad"} role="status">
        {copied !== undefined && t(copied ? "copied" : "copyByHand")}
      </span>
      <input id={id} ref={box} readOnly value={value} onBlur={() => setCopied(undefined)} />
      <Button aria-label={t("copyWhat", { what: label })} onClick={copy}>
        {t("copy")}
      </Button>
    </div>
  );
}
