import type { Finding } from "../../fairness/findings";
import { t } from "../../locales/en/witness";
import { difference } from "./difference";
import "./Findings.css";

/**
 * `witnessSentence` returns the witness's own words for a finding. The audit pages have fuller ones for a
 * file's faults.
 */
export function witnessSentence({ code }: Finding<string>): string {
  return t(t.has(code) ? (code as "changed") : "file_fault");
}

function Details({ finding: { code, field, bet, says, should } }: { finding: Finding<string> }) {
  const rows = [
    [t("field"), bet ? `${field} (${bet})` : field],
    [t("says"), says],
    [t(code === "broken_seal" ? "shouldHash" : "should"), should],
  ];
  return (
    <details>
      <summary>{t("details")}</summary>
      <dl>
        {rows.flatMap(([name, value]) =>
          value === null
            ? []
            : [
                <dt key={name}>{name}</dt>,
                <dd key={`${name} value`}>
                  <code>{value}</code>
                </dd>,
              ],
        )}
      </dl>
    </details>
  );
}

interface Props {
  findings: readonly Finding<string>[];
  most: number;
  /** `count` is how many there are in all, when `findings` is only the first of them. */
  count?: number;
  sentence?: (finding: Finding<string>) => string;
}

export function Findings({ findings, most, count = findings.length, sentence = witnessSentence }: Props) {
  const shown = findings.slice(0, most);
  return (
    <ul class="findings">
      {shown.map((finding) => (
        <li key={JSON.stringify(finding)} data-code={finding.code}>
          <p>
            {finding.round !== null && <b>{t("round", { number: finding.round })} · </b>}
            {sentence(finding)} {difference(finding)}
          </p>
          {finding.field !== null && <Details finding={finding} />}
        </li>
      ))}
      {count > shown.length && <li>{t("andMore", { count: count - shown.length })}</li>}
    </ul>
  );
}
