import type { ComponentChildren } from "preact";
import { chips, percent, signedChips } from "../../i18n/format";
import { t } from "../../locales/en/lab";
import type { Lab, Measured, SystemResult } from "../../protocol/lab";
import { CHIP } from "../../protocol/rules";
import { Endings, Fan, lastOf } from "./Plots";

type Row = [label: string, cell: (result: SystemResult) => ComponentChildren];

const whole = (amount: number) => Math.round(amount / CHIP) * CHIP;
const rounded = (amount: number) => chips(whole(amount));
const signedPercent = (fraction: number, decimals: number) => percent(fraction, decimals).replace("-", "−");

function measured({ value, low, high }: Measured, decimals: number) {
  return (
    <>
      {signedPercent(value, decimals)}{" "}
      <small>{t("fromTo", { low: signedPercent(low, decimals), high: signedPercent(high, decimals) })}</small>
    </>
  );
}

function Figures({ lab, title, rows }: { lab: Lab; title: string; rows: Row[] }) {
  return (
    <table class="lab-figures">
      <caption>{title}</caption>
      <thead>
        <tr>
          <th scope="col">
            <span class="spoken">{t("figure")}</span>
          </th>
          {lab.results.map(({ system }) => (
            <th key={system} scope="col">
              {t(system)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([label, cell]) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            {lab.results.map((result) => (
              <td key={result.system}>{cell(result)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function System({ lab, result }: { lab: Lab; result: SystemResult }) {
  const cost = result.wagered * lab.house_edge;
  return (
    <article class="panel lab-system">
      <header>
        <h3>{t(result.system)}</h3>
        <p class="soft">{t(`${result.system}How`)}</p>
      </header>
      <p class="lab-meaning">
        {t("meaning", {
          ahead: percent(result.ahead.value, 1),
          ruined: percent(result.ruined.value, 1),
          edge: percent(lab.house_edge),
          cost: cost < 10 * CHIP ? chips(Math.round(cost)) : rounded(cost),
        })}
      </p>
      <Fan lab={lab} result={result} />
      <Endings lab={lab} result={result} />
    </article>
  );
}

export function Results({ lab }: { lab: Lab }) {
  const changes: Row[] = [
    [t("endedAhead"), (it) => measured(it.ahead, 1)],
    [t("ruined"), (it) => measured(it.ruined, 1)],
    [t("median"), (it) => rounded(lastOf(it).median)],
    [t("range"), (it) => t("fromTo", { low: rounded(lastOf(it).lowest), high: rounded(lastOf(it).highest) })],
    [t("fall"), (it) => rounded(it.deepest_fall)],
    [t("wagered"), (it) => rounded(it.wagered)],
    [t("net"), (it) => signedChips(whole(it.net))],
  ];
  const stays: Row[] = [
    [t("edge"), () => percent(lab.house_edge)],
    [t("loss"), (it) => measured(it.loss_per_chip, 2)],
  ];
  return (
    <>
      <div class="lab-systems">
        {lab.results.map((result) => (
          <System key={result.system} lab={lab} result={result} />
        ))}
      </div>
      <div class="panel lab-tables">
        <Figures lab={lab} title={t("changes")} rows={changes} />
        <div>
          <Figures lab={lab} title={t("stays")} rows={stays} />
          <p class="soft">{t("bounds")}</p>
        </div>
      </div>
    </>
  );
}

export function Method({ lab }: { lab: Lab }) {
  const systems = lab.results.map((result) => result.system).join(" ");
  const limits = { unit: chips(lab.unit), min: chips(lab.min_bet), max: chips(lab.max_bet) };
  return (
    <details>
      <summary>{t("method")}</summary>
      <p>{t("methodText", { sessions: lab.sessions.toLocaleString("en"), ...limits })}</p>
      <p>
        {t("methodRepeat")}{" "}
        <code translate={false}>
          baccarat backtest {systems} --spot {lab.spot} --bankroll {lab.bankroll / CHIP} --hands {lab.hands}{" "}
          --sessions {lab.sessions} --seed {lab.seed}
        </code>
      </p>
    </details>
  );
}
