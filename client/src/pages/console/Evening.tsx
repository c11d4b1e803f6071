import { useState } from "preact/hooks";
import { chips, dateTime } from "../../i18n/format";
import { t } from "../../locales/en/console";
import { t as results } from "../../locales/en/podium";
import { api } from "../../net/api";
import type { Overview } from "../../protocol/console";
import { Button } from "../../ui/Button";
import { Check, FormDialog } from "../../ui/forms/Form";
import { Problem, useTask } from "../../ui/forms/Task";
import { Leaderboard } from "../../ui/Leaderboard";
import { onPodium } from "../../ui/Podium";
import { placed } from "../../ui/Ranking";

const ROUTE = "/api/console/evening";

export function Evening({ overview, reload }: { overview: Overview; reload: () => void }) {
  const { started_at, ended_at, podium } = overview.evening;
  const [asking, setAsking] = useState<"new" | "end">();
  const close = () => setAsking(undefined);
  const task = useTask();
  const setEnded = (ended: boolean) => api(ROUTE, "PATCH", { ended }).then(reload);
  return (
    <section class="panel console-evening">
      <h2>{t("evening")}</h2>
      <p class="soft">
        {ended_at ? t("endedAt", { time: dateTime(ended_at) }) : t("since", { time: dateTime(started_at) })}
      </p>
      {podium.length > 0 && <Leaderboard rows={onPodium(placed(podium))} />}
      <Problem problem={task.problem} />
      <div class="form-buttons">
        <Button onClick={() => setAsking("new")}>{t("newEvening")}</Button>
        <Button onClick={() => (ended_at ? task.run(() => setEnded(false)) : setAsking("end"))}>
          {t(ended_at ? "resumeEvening" : "endEvening")}
        </Button>
        <a class="button button-quiet" href="/api/evening/standings.csv" download>
          {results("download")}
        </a>
        <a class="button button-quiet" href="/evenings">
          {t("pastEvenings")}
        </a>
      </div>
      {asking === "new" && (
        <FormDialog
          title={t("newEvening")}
          action={t("startEvening")}
          submit={(fields) => api(ROUTE, "POST", { keep_balances: !fields.has("equal") }).then(reload)}
          onClose={close}
        >
          <p>{t("newEveningWhy")}</p>
          <Check
            name="equal"
            label={t("equalStacks", { amount: chips(overview.starting_balance) })}
            hint={t("equalStacksWhy")}
          />
        </FormDialog>
      )}
      {asking === "end" && (
        <FormDialog
          title={t("endEvening")}
          action={t("showPodium")}
          submit={() => setEnded(true)}
          onClose={close}
        >
          <p>{t("endEveningWhy")}</p>
        </FormDialog>
      )}
    </section>
  );
}
