import type { Finding } from "../../fairness/findings";
import { chips } from "../../i18n/format";
import { t } from "../../locales/witness";
import "./Findings.css";

const AMOUNT_FIELDS = ["returned", "commission", "balance"];

/** The witness's own words for a finding. The audit pages have fuller ones for a file's faults. */
export function witnessSentence({ code }: Finding): string {
  return t(t.has(code) ? (code as "changed") : "file_fault");
}

function Value({ finding, text }: { finding: Finding; text: string }) {
  const amount = AMOUNT_FIELDS.includes(finding.field ?? "") && /^\d{1,15}$/.test(text);
  return (
    <dd>
      <code>{text}</code>
      {amount && ` ${t("inChips", { chips: chips(Number(text)) })}`}
    </dd>
  );
}

interface Props {
  findings: readonly Finding[];
  most: number;
  /** How many there are in all, when `findings` is only the first of them. */
  count?: number;
  sentence?: (finding: Finding) => string;
}

export function Findings({ findings, most, count = findings.length, sentence = witnessSentence }: Props) {
  const shown = findings.slice(0, most);
  return (
    <ul class="findings">
      {shown.map((finding) => (
        <li key={JSON.stringify(finding)} data-code={finding.code}>
          <p>
            {finding.round !== null && <b>{t("round", { number: finding.round })} · </b>}
            {sentence(finding)}
          </p>
          {finding.field !== null && (
            <dl>
              <dt>{t("field")}</dt>
              <dd>
                <code>{finding.bet ? `${finding.field} (${finding.bet})` : finding.field}</code>
              </dd>
              {(["says", "should"] as const).map(
                (side) =>
                  finding[side] !== null && (
                    <>
                      <dt>{t(side)}</dt>
                      <Value finding={finding} text={finding[side]} />
                    </>
                  ),
              )}
            </dl>
          )}
        </li>
      ))}
      {count > shown.length && <li>{t("andMore", { count: count - shown.length })}</li>}
    </ul>
  );
}
