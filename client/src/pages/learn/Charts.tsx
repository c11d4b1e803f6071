import { t } from "../../locales/en/chart";
import type { Chart } from "../../protocol/learn";
import "./Charts.css";

/** `Cell` is a place on Banker's chart. `third` is null when Player stood. */
export interface Cell {
  total: number;
  third: number | null;
}

export function cellLink({ total, third }: Cell): string {
  return `/learn/chart?banker=${total}&third=${third ?? "none"}`;
}

interface StripProps {
  chart: Chart;
  caption: string;
  /** `draws` is indexed by total. Without it the strip shows only which totals are naturals. */
  draws?: readonly boolean[];
  lit?: number;
}

/** `TotalStrip` shows every two-card total in a row, grouped by what happens on it. */
export function TotalStrip({ chart, caption, draws, lit }: StripProps) {
  const totals = [...chart.player_draws.keys(), ...chart.naturals];
  const action = (total: number) =>
    chart.naturals.includes(total) ? "natural" : !draws ? "playOn" : draws[total] ? "draw" : "stand";
  const actions = [...new Set(totals.map(action))];
  return (
    <table class="chart chart-strip">
      <caption>{caption}</caption>
      <tbody>
        <tr>
          {totals.map((total) => (
            <td key={total} class={`chart-${action(total)}`} aria-current={total === lit || undefined}>
              {total}
            </td>
          ))}
        </tr>
        <tr>
          {actions.map((name) => (
            <th key={name} scope="col" colSpan={totals.filter((total) => action(total) === name).length}>
              {t(name)}
            </th>
          ))}
        </tr>
      </tbody>
    </table>
  );
}

interface ChartProps {
  chart: Chart;
  lit?: Cell;
  /** `linked` makes each cell a link to itself, for a pointer. */
  linked?: boolean;
}

export function BankerChart({ chart, lit, linked = false }: ChartProps) {
  const thirds = [null, ...(chart.banker[0]?.against.keys() ?? [])];
  return (
    <div class="chart-banker">
      <p class="chart-axes" aria-hidden="true">
        <span>↓ {t("bankerTotal")}</span>
        <span>{t("third")} →</span>
      </p>
      <table class="chart" aria-label={t("bankerChart")}>
        <thead>
          <tr>
            <th scope="col">
              <span class="spoken">{t("bankerTotal")}</span>
            </th>
            {thirds.map((third) => (
              <th key={third} scope="col" class={third === lit?.third ? "chart-axis" : undefined}>
                <span class="spoken">{t("third")} </span>
                {third ?? t("none")}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {chart.banker.map(({ total, against, player_stood }) => (
            <tr key={total}>
              <th scope="row" class={total === lit?.total ? "chart-axis" : undefined}>
                {total}
              </th>
              {thirds.map((third) => {
                const action = (third === null ? player_stood : against[third]) ? "draw" : "stand";
                const here = total === lit?.total && third === lit.third;
                const mark = (
                  <>
                    <span aria-hidden="true">{t(`${action}Mark`)}</span>
                    <span class="spoken">{t(action)}</span>
                  </>
                );
                return (
                  <td key={third} class={`chart-${action}`} aria-current={here || undefined}>
                    {linked ? (
                      <a href={cellLink({ total, third })} tabIndex={-1}>
                        {mark}
                      </a>
                    ) : (
                      mark
                    )}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="chart-key" aria-hidden="true">
        {(["draw", "stand"] as const).map((action) => (
          <span key={action}>
            <span class={`chart-${action}`}>{t(`${action}Mark`)}</span> {t(action)}
          </span>
        ))}
      </p>
    </div>
  );
}
