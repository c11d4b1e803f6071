import { chips, dateTime } from "../../i18n/format";
import { spotName } from "../../i18n/wording";
import { t as common } from "../../locales/en/common";
import { t as company } from "../../locales/en/company";
import { t as history } from "../../locales/en/history";
import { t } from "../../locales/en/statistics";
import { useAnswer } from "../../net/useAnswer";
import type { Run, SpotResults, Statistics } from "../../protocol/statistics";
import { Figure } from "../../ui/Figure";
import { Net } from "../../ui/Payout";
import { Shell } from "../../ui/Shell";
import { Empty, Loaded, ToLobby } from "../../ui/States";
import { Chart } from "./Chart";
import "../history/history.css";
import "./StatisticsPage.css";

const count = (number: number) => number.toLocaleString("en");

function BySpot({ spots }: { spots: readonly SpotResults[] }) {
  return (
    <table>
      <thead>
        <tr>
          <th>{t("spot")}</th>
          {(["staked", "expected", "net"] as const).map((column) => (
            <th key={column} class="number">
              {t(column)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {spots.map(({ spot, won, lost, pushed, staked, expected, net }) => (
          <tr key={spot}>
            <th scope="row">
              {spotName(spot)}
              <span class="statistics-record" aria-hidden="true">
                <i style={{ flexGrow: won }} />
                <i style={{ flexGrow: pushed }} />
                <i style={{ flexGrow: lost }} />
              </span>
              <small class="soft">
                {t("record", { won: count(won), lost: count(lost) })}
                {pushed > 0 && ` · ${t("pushed", { pushed: count(pushed) })}`}
              </small>
            </th>
            <td class="number">{chips(staked)}</td>
            <td class="number soft">{chips(expected)}</td>
            <td class="number">
              <Net amount={net} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function RunFigure({ name, run }: { name: string; run: Run | null }) {
  return (
    <Figure name={name}>
      {run ? <Net amount={run.net} /> : "–"}
      {run && (
        <small class="soft">
          {t("roundCount", { count: count(run.rounds) })}
          <br />
          {dateTime(run.at)}
        </small>
      )}
    </Figure>
  );
}

function Sections({ statistics }: { statistics: Statistics }) {
  const { rounds, staked, net, expected, commission, spots, chart } = statistics;
  const luck = net - expected;
  return (
    <div class="statistics">
      <div class="history-head panel">
        <dl>
          <Figure name={t("rounds")}>{count(rounds)}</Figure>
          <Figure name={t("staked")}>{chips(staked)}</Figure>
          <Figure name={t("net")}>
            <Net amount={net} />
          </Figure>
          <Figure name={t("commission")}>{chips(commission)}</Figure>
        </dl>
        <a class="button" href="/history">
          {common("history")}
        </a>
      </div>
      <section class="panel">
        <h2>{t("balanceTitle")}</h2>
        <Chart title={t("balanceTitle")} points={chart} lines={["balance"]} />
        <p class="soft">{t("balanceWhy")}</p>
      </section>
      <section class="panel">
        <h2>
          {t("luck")} <Net amount={luck} />
        </h2>
        <Chart title={t("luck")} points={chart} lines={["net", "expected"]} />
        <p class="soft">{t("luckWhy")}</p>
      </section>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: large amounts make it scroll on a phone */}
      <section class="panel statistics-spots" tabIndex={0}>
        <h2>{t("bySpot")}</h2>
        <BySpot spots={spots} />
      </section>
      <section class="panel">
        <h2>{t("runs")}</h2>
        <dl class="statistics-runs">
          <RunFigure name={t("bestRun")} run={statistics.best_run} />
          <RunFigure name={t("worstRun")} run={statistics.worst_run} />
          <Figure name={t("winsInARow")}>{statistics.most_wins_in_a_row}</Figure>
          <Figure name={t("lossesInARow")}>{statistics.most_losses_in_a_row}</Figure>
        </dl>
      </section>
    </div>
  );
}

export default function StatisticsPage() {
  const answer = useAnswer<Statistics>("/api/me/statistics");
  return (
    <Shell title={company("statistics")} wide>
      {answer.failure?.status === 401 ? (
        <Empty>
          <ToLobby why={history("signedOut")} />
          <a href="/account">{history("signIn")}</a>
        </Empty>
      ) : (
        <Loaded answer={answer}>
          {(statistics) =>
            statistics.rounds ? (
              <Sections statistics={statistics} />
            ) : (
              <Empty>
                <ToLobby why={t("empty")} />
              </Empty>
            )
          }
        </Loaded>
      )}
    </Shell>
  );
}
