import { chips, percent } from "../../i18n/format";
import { joinSentences } from "../../i18n/wording";
import { t } from "../../locales/en/lab";
import type { Lab, Spread, SystemResult } from "../../protocol/lab";
import { scale, ticks } from "../../ui/scale";

const [WIDTH, LEFT, RIGHT] = [340, 46, 326];

interface Props {
  lab: Lab;
  result: SystemResult;
}

export const lastOf = (result: SystemResult) => result.fan[result.fan.length - 1] as Spread;

function spokenFan({ lab, result }: Props): string {
  const last = lab.marks.length - 1;
  const points = [...new Set([Math.ceil(last / 4), Math.ceil(last / 2), last])].map((mark) => {
    const { lowest, median, highest } = result.fan[mark] as Spread;
    const figures = { lowest: chips(lowest), median: chips(median), highest: chips(highest) };
    return t("fanPoint", { hand: lab.marks[mark] as number, ...figures });
  });
  return t("fanSpoken", { bankroll: chips(lab.bankroll), points: joinSentences(points) });
}

/** `Fan` shows the bankrolls against the hands played. Systems that are compared share their scale. */
export function Fan({ lab, result }: Props) {
  const [top, bottom] = [8, 168];
  const spreads = lab.results.flatMap((one) => one.fan);
  const levels = ticks(
    Math.min(...spreads.map((spread) => spread.lowest)),
    Math.max(...spreads.map((spread) => spread.highest)),
    5,
  );
  const [least, most] = [Math.min(...levels), Math.max(...levels)];
  const x = scale(0, lab.hands, LEFT, RIGHT);
  const y = scale(least, most, bottom, top);
  const line = (amounts: number[]) => amounts.map((amount, n) => `${x(lab.marks[n] as number)},${y(amount)}`);
  const edge = (name: keyof Spread) => line(result.fan.map((spread) => spread[name]));
  const band = (low: keyof Spread, high: keyof Spread) => [...edge(low), ...edge(high).reverse()].join(" ");
  const frame = { x: LEFT, y: top - 1, width: RIGHT - LEFT, height: bottom - top + 2 };
  return (
    <figure>
      <figcaption>{t("fan")}</figcaption>
      <svg class="lab-plot" viewBox={`0 0 ${WIDTH} 200`} role="img" aria-label={spokenFan({ lab, result })}>
        {levels.map((level) => (
          <g key={level} transform={`translate(0 ${y(level)})`}>
            <line class="lab-grid" x1={LEFT} x2={RIGHT} />
            <text x={LEFT - 5} dy="0.35em" text-anchor="end">
              {chips(level)}
            </text>
          </g>
        ))}
        <polygon class="lab-most" points={band("lowest", "highest")} />
        <polygon class="lab-half" points={band("low", "high")} />
        <svg {...frame} viewBox={Object.values(frame).join(" ")} aria-hidden="true">
          {result.paths.map((path, session) => (
            <polyline key={session} class="lab-path" points={line(path).join(" ")} />
          ))}
        </svg>
        <line class="lab-start" x1={LEFT} x2={RIGHT} y1={y(lab.bankroll)} y2={y(lab.bankroll)} />
        <polyline class="lab-median" points={edge("median").join(" ")} />
        {ticks(0, lab.hands, 5)
          .filter((hand) => hand <= lab.hands)
          .map((hand) => (
            <text key={hand} x={x(hand)} y={bottom + 15} text-anchor="middle">
              {hand.toLocaleString("en")}
            </text>
          ))}
        <text x={(LEFT + RIGHT) / 2} y={bottom + 29} text-anchor="middle">
          {t("handsAxis")}
        </text>
      </svg>
      <ul class="lab-key" aria-hidden="true">
        {(["keyMedian", "keyHalf", "keyMost", "keyPaths"] as const).map((name) => (
          <li key={name} data-key={name}>
            {t(name)}
          </li>
        ))}
      </ul>
    </figure>
  );
}

/** `Endings` shows what share of the sessions ended with each bankroll. */
export function Endings({ lab, result }: Props) {
  const [top, bottom] = [22, 112];
  const share = (sessions: number) => (100 * sessions) / lab.sessions;
  const levels = ticks(0, share(Math.max(...lab.results.flatMap((one) => one.endings))), 3);
  const end = lab.bars_from + result.endings.length * lab.bar_width;
  const x = scale(lab.bars_from, end, LEFT, RIGHT);
  const y = scale(0, Math.max(...levels), bottom, top);
  // The two labels meet at the bankroll, unless one of them would not fit there.
  const divide = Math.min(Math.max(x(lab.bankroll), 100), WIDTH - 55);
  const { low, high } = lastOf(result);
  const spoken = t("endingsSpoken", {
    ahead: percent(result.ahead.value, 1),
    low: chips(low),
    high: chips(high),
  });
  return (
    <figure>
      <figcaption>{t("endings")}</figcaption>
      <svg class="lab-plot" viewBox={`0 0 ${WIDTH} 144`} role="img" aria-label={spoken}>
        {levels.map((level) => (
          <g key={level} transform={`translate(0 ${y(level)})`}>
            <line class="lab-grid" x1={LEFT} x2={RIGHT} />
            <text x={LEFT - 5} dy="0.35em" text-anchor="end">
              {level}%
            </text>
          </g>
        ))}
        {result.endings.map((sessions, bar) => {
          const from = lab.bars_from + bar * lab.bar_width;
          return (
            <rect
              key={from}
              class={from < lab.bankroll ? "lab-behind" : "lab-ahead"}
              x={x(from) + 0.5}
              y={y(share(sessions))}
              width={x(from + lab.bar_width) - x(from) - 1}
              height={bottom - y(share(sessions))}
            />
          );
        })}
        <line
          class="lab-start"
          x1={x(lab.bankroll)}
          x2={x(lab.bankroll)}
          y1={divide === x(lab.bankroll) ? 2 : top}
          y2={bottom}
        />
        <text x={divide - 5} y={11} text-anchor="end">
          {t("behind")}
        </text>
        <text x={divide + 5} y={11}>
          {t("ahead")}
        </text>
        {ticks(lab.bars_from, end, 5)
          .filter((amount) => amount >= Math.max(0, lab.bars_from) && amount <= end)
          .map((amount) => (
            <text key={amount} x={x(amount)} y={bottom + 15} text-anchor="middle">
              {chips(amount)}
            </text>
          ))}
        <text x={(LEFT + RIGHT) / 2} y={bottom + 29} text-anchor="middle">
          {t("endingsAxis")}
        </text>
      </svg>
    </figure>
  );
}
