import { useState } from "preact/hooks";
import { chips, dateTime, signedChips } from "../../i18n/format";
import { t } from "../../locales/en/statistics";
import type { BalancePoint } from "../../protocol/statistics";
import { chipTicks } from "../../ui/scale";
import "./Chart.css";

type Line = "balance" | "net" | "expected";

interface Props {
  title: string;
  points: readonly BalancePoint[];
  lines: readonly [Line, ...Line[]];
}

/** `Chart` shows amounts against rounds played. A pointer or the arrow keys read off any point. */
export function Chart({ title, points, lines }: Props) {
  const [chosen, setChosen] = useState<number>();
  const last = points.at(-1) as BalancePoint;
  const place = chosen ?? points.length - 1;
  const point = points[place] ?? last;
  const ticks = chipTicks(points.flatMap((one) => lines.map((line) => one[line])));
  const [bottom = 0, top = 1] = [ticks[0], ticks.at(-1)];
  const across = ({ rounds }: BalancePoint) => (100 * rounds) / last.rounds;
  const down = (amount: number) => (100 * (top - amount)) / (top - bottom);
  const path = (line: Line) => `M${points.map((one) => `${across(one)} ${down(one[line])}`).join("L")}`;
  const written = (line: Line) => (line === "balance" ? chips : signedChips)(point[line]);
  const when = point.rounds
    ? t("afterRound", { number: point.rounds.toLocaleString("en") })
    : t("atTheStart");
  const [first] = lines;

  const follow = ({ clientX, currentTarget }: PointerEvent) => {
    const { left, width } = (currentTarget as HTMLElement).getBoundingClientRect();
    const distances = points.map((one) => Math.abs(across(one) - (100 * (clientX - left)) / width));
    setChosen(distances.indexOf(Math.min(...distances)));
  };

  return (
    <div class="trend">
      <p class="trend-reading" aria-hidden="true">
        {lines.map((line) => (
          <span key={line} class={`trend-${line}`}>
            {t(line)} <b>{written(line)}</b>
          </span>
        ))}
        <small class="soft">
          {when} · {dateTime(point.at)}
        </small>
      </p>
      <div class="trend-ticks" aria-hidden="true">
        {ticks.map((tick) => (
          <span key={tick}>{chips(tick)}</span>
        ))}
      </div>
      <div
        class="trend-plot"
        onPointerDown={follow}
        onPointerMove={follow}
        onPointerLeave={() => setChosen(undefined)}
      >
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <path class="trend-ruling" d={ticks.map((tick) => `M0 ${down(tick)}H100`).join("")} />
          <path class="trend-area" d={`${path(first)}V${first === "balance" ? 100 : down(0)}H0Z`} />
          {lines.map((line) => (
            <path key={line} class={`trend-line trend-${line}`} d={path(line)} />
          ))}
        </svg>
        {lines.map((line) => (
          <i
            key={line}
            class={`trend-${line}`}
            style={{ left: `${across(point)}%`, top: `${down(point[line])}%` }}
          />
        ))}
        <input
          type="range"
          class="spoken"
          max={points.length - 1}
          value={place}
          aria-label={title}
          aria-valuetext={`${when}: ${lines.map((line) => `${t(line)} ${written(line)}`).join(", ")}`}
          onInput={(event) => setChosen(event.currentTarget.valueAsNumber)}
        />
      </div>
      <p class="trend-span soft" aria-hidden="true">
        <span>{dateTime((points[0] as BalancePoint).at)}</span>
        <span>{t("roundCount", { count: last.rounds.toLocaleString("en") })}</span>
      </p>
    </div>
  );
}
