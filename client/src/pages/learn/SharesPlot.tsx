import { percent } from "../../i18n/format";
import { languageTag } from "../../i18n/language";
import { t as game } from "../../locales/en/game";
import { t } from "../../locales/en/learn";
import type { LongRun, RunPoint, RunRow } from "../../protocol/learn";

const [WIDTH, HEIGHT, LEFT, RIGHT] = [360, 252, 30, 270];
const FEWEST_HANDS = 500;
const TICK_HEIGHT = 16;
const POINT = 0.01;

/** Tie is far below the others, so it has a band of the plot to itself. */
const BANDS = [
  { winners: ["banker", "player"], top: 8, bottom: 132 },
  { winners: ["tie"], top: 160, bottom: 218 },
];

interface BandProps {
  rows: RunRow[];
  points: RunPoint[];
  top: number;
  bottom: number;
  x: (hands: number) => number;
}

function Band({ rows, points, top, bottom, x }: BandProps) {
  const shares = rows.flatMap((row) => [row.exact, ...points.map((point) => point.shares[row.winner])]);
  const low = Math.floor(Math.min(...shares) / POINT);
  const needed = Math.ceil(Math.max(...shares) / POINT) - low;
  const every = Math.ceil((needed * TICK_HEIGHT) / (bottom - top));
  const high = low + Math.ceil(needed / every) * every;
  const y = (share: number) => bottom - ((share / POINT - low) / (high - low)) * (bottom - top);
  const ticks = Array.from({ length: (high - low) / every + 1 }, (_, n) => low + n * every);
  return (
    <>
      {ticks.map((tick) => (
        <g key={tick} transform={`translate(0 ${y(tick * POINT)})`}>
          <line class="plot-grid" x1={LEFT} x2={RIGHT} />
          <text x={LEFT - 4} dy="0.35em" text-anchor="end">
            {tick}%
          </text>
        </g>
      ))}
      {rows.map(({ winner, exact }) => (
        <g key={winner} class={`plot-series tint-${winner}`}>
          <line class="plot-exact" x1={LEFT} x2={RIGHT} y1={y(exact)} y2={y(exact)} />
          <polyline
            pathLength={1}
            points={points.map((point) => `${x(point.hands)},${y(point.shares[winner])}`).join(" ")}
          />
          <text x={RIGHT + 4} y={y(exact)} dy="0.35em">
            {game(winner)} {percent(exact)}
          </text>
        </g>
      ))}
    </>
  );
}

/** `SharesPlot` shows each result's share against the number of hands, on a logarithmic scale. */
export function SharesPlot({ run }: { run: LongRun }) {
  const points = run.points.filter((point) => point.hands >= FEWEST_HANDS);
  const [from, to] = [Math.log10(points[0]?.hands ?? 1), Math.log10(run.hands)];
  const x = (hands: number) => LEFT + ((Math.log10(hands) - from) / (to - from)) * (RIGHT - LEFT);
  const powers = Array.from(
    { length: Math.floor(to) - Math.floor(from) },
    (_, n) => 10 ** Math.ceil(from + n),
  );
  return (
    <svg class="plot" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={t("plot")}>
      {BANDS.map(({ winners, ...edges }) => (
        <Band
          key={edges.top}
          rows={run.rows.filter((row) => winners.includes(row.winner))}
          points={points}
          x={x}
          {...edges}
        />
      ))}
      {powers.map((hands) => (
        <text key={hands} x={x(hands)} y={HEIGHT - 19} text-anchor="middle">
          {hands.toLocaleString(languageTag(), { notation: "compact" })}
        </text>
      ))}
      <text x={(LEFT + RIGHT) / 2} y={HEIGHT - 4} text-anchor="middle">
        {t("handsDealt")}
      </text>
    </svg>
  );
}
