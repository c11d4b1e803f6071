import { t } from "../../locales/en/audit";

const STEPS = ["Commit", "Seeds", "Seal", "Reveal"] as const;

/** `HowItWorks` explains the words that an audit uses, for someone who has met none of them. */
export function HowItWorks({ kind }: { kind?: string }) {
  if (kind === "real") return null;
  const how = kind === "blind" ? "blindHow" : "how";
  return (
    <section class="panel">
      <h2>{t("how")}</h2>
      <ol class="audit-steps">
        {STEPS.map((step) => (
          <li key={step}>
            <b>{t(`${how}${step}`)}</b> {t(`${how}${step}Why`)}
          </li>
        ))}
      </ol>
    </section>
  );
}
