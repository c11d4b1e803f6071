import { navigate, query } from "../../address";
import { callSentence } from "../../i18n/wording";
import { t } from "../../locales/en/chart";
import { useAnswer } from "../../net/useAnswer";
import type { Chart } from "../../protocol/learn";
import type { Call } from "../../protocol/rules";
import { Shell } from "../../ui/Shell";
import { Loaded } from "../../ui/States";
import { BankerChart, type Cell, cellLink, TotalStrip } from "./Charts";
import { span } from "./wording";
import "./ChartPage.css";

/** `namedCall` returns Banker's ruling for the cell that the address names, if it names one. */
function namedCall(chart: Chart, banker: string | null, third: string | null): Call | undefined {
  const natural = chart.naturals.find((total) => String(total) === banker);
  if (natural !== undefined) return { hand: "banker", action: "natural", total: natural, player_third: null };
  const row = chart.banker.find(({ total }) => String(total) === banker);
  if (!row) return undefined;
  const player_third = third === "none" ? null : row.against.findIndex((_, value) => String(value) === third);
  const draws = player_third === null ? row.player_stood : row.against[player_third];
  if (draws === undefined) return undefined;
  return { hand: "banker", action: draws ? "draw" : "stand", total: row.total, player_third };
}

function Explorer({ chart }: { chart: Chart }) {
  const call = namedCall(chart, query("banker"), query("third"));
  const lit = call && call.action !== "natural" ? { total: call.total, third: call.player_third } : undefined;
  const asked = query("banker") !== null || query("third") !== null;
  const move = (to: Partial<Cell>) =>
    navigate(cellLink({ total: 0, third: null, ...lit, ...to }), { replace: true });
  const unchosen = !lit && <option value="">{t("choose")}</option>;
  return (
    <div class="explorer">
      <p class="explorer-ruling" role="status">
        {call ? callSentence(call) : t(asked ? "noSuchCell" : "pick")}
      </p>
      <div class="panel explorer-chart">
        <BankerChart chart={chart} lit={lit} linked />
      </div>
      <div class="explorer-side">
        <div class="explorer-pickers">
          <label>
            {t("bankerTotal")}
            <select
              value={lit?.total ?? ""}
              onChange={(event) => move({ total: Number(event.currentTarget.value) })}
            >
              {unchosen}
              {chart.banker.map(({ total }) => (
                <option key={total}>{total}</option>
              ))}
            </select>
          </label>
          <label>
            {t("third")}
            <select
              value={lit ? (lit.third ?? "none") : ""}
              onChange={({ currentTarget: { value } }) =>
                move({ third: value === "none" ? null : Number(value) })
              }
            >
              {unchosen}
              <option value="none">{t("none")}</option>
              {[...(chart.banker[0]?.against.keys() ?? [])].map((value) => (
                <option key={value}>{value}</option>
              ))}
            </select>
          </label>
        </div>
        <p class="soft">{t("valueNotTotal")}</p>
        <TotalStrip chart={chart} caption={t("playerTotal")} draws={chart.player_draws} />
        <p class="soft">{t("naturalFirst", { naturals: span(chart.naturals) })}</p>
        <p class="explorer-links">
          <a href="/learn">{t("toLesson")}</a>
          <a href="/drill">{t("toDrill")}</a>
        </p>
      </div>
    </div>
  );
}

export default function ChartPage() {
  const chart = useAnswer<Chart>("/api/learn/chart");
  return (
    <Shell title={t("title")}>
      <Loaded answer={chart}>{(loaded) => <Explorer chart={loaded} />}</Loaded>
    </Shell>
  );
}
