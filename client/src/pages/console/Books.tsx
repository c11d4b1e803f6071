import { useState } from "preact/hooks";
import { chips } from "../../i18n/format";
import { languageTag } from "../../i18n/language";
import { tableName } from "../../i18n/wording";
import { t } from "../../locales/en/console";
import { api } from "../../net/api";
import { useAnswer } from "../../net/useAnswer";
import type { DayAtTable, Report, Books as Verdict } from "../../protocol/console";
import { Figure } from "../../ui/Figure";
import { Select } from "../../ui/forms/Form";
import { Offer } from "../../ui/forms/Offer";
import { Problem, useTask } from "../../ui/forms/Task";
import { Net } from "../../ui/Payout";
import { Empty, Loaded } from "../../ui/States";

const PERIODS = [1, 7, 30, 365];
const AMOUNTS = ["handle", "payouts", "commission"] as const;

const periodName = (count: number) => (count > 1 ? t("days", { count }) : t("today"));

function Checking() {
  const [verdict, setVerdict] = useState<Verdict>();
  const task = useTask();
  const check = () => {
    setVerdict(undefined);
    return api<Verdict>("/api/console/books").then(setVerdict);
  };
  return (
    <section class="panel">
      <h2>{t("books")}</h2>
      <Offer kind="primary" action={t("check")} why={t("checkWhy")} onClick={() => task.run(check)} />
      <Problem problem={task.problem} />
      <div class="console-verdict" role="status">
        {task.busy && <p>{t("checking")}</p>}
        {verdict && <p class={verdict.ok ? "good" : "bad"}>{t(verdict.ok ? "right" : "wrong")}</p>}
      </div>
      {verdict && (
        <ul class="rows" lang="en">
          {verdict.problems.map((problem) => (
            <li key={problem}>{problem}</li>
          ))}
        </ul>
      )}
    </section>
  );
}

/** `Figures` shows the figures of one table's day, or the sum of several. */
function Figures({ name, rows }: { name: string; rows: readonly DayAtTable[] }) {
  const sum = (figure: (typeof AMOUNTS)[number] | "rounds" | "house") =>
    rows.reduce((total, row) => total + row[figure], 0);
  return (
    <div class="console-figures">
      <h4>
        <bdi>{name}</bdi> <small class="soft">{t("rounds", { count: sum("rounds") })}</small>
      </h4>
      <dl>
        {AMOUNTS.map((figure) => (
          <Figure key={figure} name={t(figure)}>
            {chips(sum(figure))}
          </Figure>
        ))}
        <Figure name={t("house")}>
          <Net amount={sum("house")} />
        </Figure>
        <Figure name={t("houseInAll")}>
          <Net amount={sum("house") + sum("commission")} />
        </Figure>
      </dl>
    </div>
  );
}

function Day({ day, rows }: { day: string; rows: readonly DayAtTable[] }) {
  return (
    <div class="console-day">
      <h3>{new Date(`${day}T12:00`).toLocaleDateString(languageTag(), { dateStyle: "full" })}</h3>
      {rows.map((row) => (
        <Figures key={row.table} name={tableName(row.table_name)} rows={[row]} />
      ))}
      {rows.length > 1 && <Figures name={t("total")} rows={rows} />}
    </div>
  );
}

export function Books() {
  const [days, setDays] = useState(7);
  const report = useAnswer<Report>(
    `/api/console/report?days=${days}&utc_offset_minutes=${-new Date().getTimezoneOffset()}`,
  );
  return (
    <>
      <Checking />
      <section class="panel">
        <h2>{t("report")}</h2>
        <div class="form">
          <Select label={t("period")} options={PERIODS} word={periodName} value={days} onChoose={setDays} />
        </div>
        <Loaded answer={report}>
          {({ items }) =>
            items.length ? (
              <>
                {[...new Set(items.map(({ day }) => day))].map((day) => (
                  <Day key={day} day={day} rows={items.filter((row) => row.day === day)} />
                ))}
                <p class="soft console-note">{t("reportKey")}</p>
              </>
            ) : (
              <Empty>{t("noRounds")}</Empty>
            )
          }
        </Loaded>
      </section>
    </>
  );
}
