import type { Finding } from "../../fairness/findings";
import { chips } from "../../i18n/format";
import { cardName } from "../../i18n/wording";
import { t } from "../../locales/witness";
import "./Findings.css";

const AMOUNT_FIELDS = ["returned", "commission", "balance"];
const CARD = /^[A2-9TJQK][CDHS]$/;

/** The witness's own words for a finding. The audit pages have fuller ones for a file's faults. */
export function witnessSentence({ code }: Finding): string {
  return t(t.has(code) ? (code as "changed") : "file_fault");
}

/** A value as a player would say it, if it is chips or a card. */
function spoken(field: string | null, value: string | null): string | null {
  if (field === null || value === null) return null;
  if (AMOUNT_FIELDS.includes(field) && /^\d{1,15}$/.test(value))
    return t("inChips", { chips: chips(Number(value)) });
  return CARD.test(value) ? cardName(value) : null;
}

/** The difference in plain words, where there are any. */
function comparison({ code, field, says, should }: Finding): string | null {
  if (code === "broken_seal") {
    const card = spoken(field, says?.slice(0, 2) ?? null);
    return card && t("shownCard", { card });
  }
  const [said, due] = [spoken(field, says), spoken(field, should)];
  if (said === null || due === null) return null;
  return t(code === "rewritten" || code === "changed" ? "saidAndSeen" : "saidAndDue", { said, due });
}

function Details({ finding: { code, field, bet, says, should } }: { finding: Finding }) {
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
            {sentence(finding)} {comparison(finding)}
          </p>
          {finding.field !== null && <Details finding={finding} />}
        </li>
      ))}
      {count > shown.length && <li>{t("andMore", { count: count - shown.length })}</li>}
    </ul>
  );
}
