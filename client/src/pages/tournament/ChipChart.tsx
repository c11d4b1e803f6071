import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { chips } from "../../i18n/format";
import { t } from "../../locales/en/tournament";
import { CHIP } from "../../protocol/rules";
import type { ChipChart as Chart } from "../../protocol/tournaments";
import { colourOf, PALETTE } from "../../ui/Avatar";
import { PersonName } from "../../ui/PersonName";
import { chipTicks } from "../../ui/scale";
import { roundLink } from "../history/links";
import "./ChipChart.css";

const HEIGHT = 260;
const [TOP, RIGHT, BOTTOM, LEFT] = [14, 16, 24, 46];
const LABEL_WIDTH = 34;

/** A line has its player's colour, unless a better player's line has it. */
function coloursOf({ lines }: Chart): string[] {
  const taken: string[] = [];
  for (const { player } of lines) {
    const own = colourOf(player);
    taken.push([own, ...PALETTE].find((colour) => !taken.includes(colour)) ?? own);
  }
  return taken;
}

function useWidth() {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(320);
  useLayoutEffect(() => {
    const measure = () => setWidth(box.current?.clientWidth ?? 320);
    measure();
    addEventListener("resize", measure);
    return () => removeEventListener("resize", measure);
  }, []);
  return { box, width };
}

/** `ChipChart` draws each finalist's chips by hand. A tap on a name picks out that line. */
export function ChipChart({ chart }: { chart: Chart }) {
  const { box, width } = useWidth();
  const [picked, setPicked] = useState<string>();
  const { lines, rounds } = chart;
  const marks = chipTicks(lines.flatMap((line) => line.chips));
  const [low = 0, high = 1] = [marks[0], marks.at(-1)];
  const x = (hand: number) => LEFT + ((width - LEFT - RIGHT) * hand) / rounds.length;
  const y = (amount: number) => TOP + ((HEIGHT - TOP - BOTTOM) * (high - amount)) / (high - low);
  const every = Math.ceil(LABEL_WIDTH / (x(1) - x(0)));
  const colours = coloursOf(chart);
  const company = lines.map(({ player }) => player);
  const drawn = lines.map(({ player, rank, chips: amounts }, at) => (
    <g
      key={player.id}
      style={{ color: colours[at] }}
      data-faint={(picked && picked !== player.id) || undefined}
    >
      <polyline
        pathLength="1"
        stroke-width={rank === 1 || picked === player.id ? 4 : 2}
        points={amounts.map((amount, hand) => `${x(hand)},${y(amount)}`).join(" ")}
      />
      <circle r="9" cx={x(amounts.length - 1)} cy={y(amounts.at(-1) ?? 0)} />
      <text class="chart-rank" x={x(amounts.length - 1)} y={y(amounts.at(-1) ?? 0)} dy="0.35em">
        {rank}
      </text>
    </g>
  ));
  return (
    <div ref={box} class="chip-chart">
      <svg viewBox={`0 0 ${width} ${HEIGHT}`} role="img" aria-label={t("chart")}>
        {marks.map((mark) => (
          <g key={mark}>
            <line x1={LEFT} x2={width - RIGHT} y1={y(mark)} y2={y(mark)} />
            <text x={LEFT - 6} y={y(mark)} dy="0.35em" text-anchor="end">
              {(mark / CHIP).toLocaleString("en", high < 1e7 ? {} : { notation: "compact" })}
            </text>
          </g>
        ))}
        {rounds.map(
          (round, at) =>
            (rounds.length - at - 1) % every === 0 && (
              <text key={round} x={x(at + 1)} y={HEIGHT - 2} text-anchor="middle">
                {at + 1}
              </text>
            ),
        )}
        {drawn.reverse()}
      </svg>
      <div class="chart-names">
        {lines.map(({ player, rank }, at) => (
          <button
            key={player.id}
            type="button"
            aria-pressed={picked === player.id}
            onClick={() => setPicked(picked === player.id ? undefined : player.id)}
          >
            <b style={{ background: colours[at] }}>{rank}</b> <PersonName person={player} company={company} />
          </button>
        ))}
      </div>
      <details>
        <summary>{t("handByHand")}</summary>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: many finalists make it scroll */}
        <div class="chart-figures" tabIndex={0}>
          <table>
            <thead>
              <tr>
                <th>{t("replay")}</th>
                {company.map((player) => (
                  <th key={player.id} class="number">
                    <PersonName person={player} company={company} />
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rounds.map((round, at) => (
                <tr key={round}>
                  <th>
                    <a href={roundLink(round)}>{t("handNumber", { hand: at + 1 })}</a>
                  </th>
                  {lines.map((line) => (
                    <td key={line.player.id} class="number">
                      {chips(line.chips[at + 1] ?? 0)}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </details>
    </div>
  );
}
