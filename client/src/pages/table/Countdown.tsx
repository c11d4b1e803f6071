import { t } from "../../locales/en/table";
import type { ServerClock } from "../../net/clock";
import { useSecondsLeft } from "../../state/useSecondsLeft";
import "./Countdown.css";

const HURRY_SECONDS = 5;
const MOST_SEGMENTS = 30;

interface Props {
  clock: ServerClock;
  until: number;
  lengthMs: number;
  small?: boolean;
}

export function Countdown({ clock, until, lengthMs, small }: Props) {
  const seconds = useSecondsLeft(clock, until) ?? 0;
  // The ring loses a segment each second. A ring that glided would keep the main thread busy all the time.
  const whole = Math.max(1, Math.ceil(lengthMs / 1000));
  const left = Math.min(1, seconds / whole);
  const hurry = !small && seconds <= HURRY_SECONDS;
  return (
    <div class={small ? "countdown countdown-small" : "countdown"} data-hurry={hurry || undefined}>
      <svg viewBox="0 0 100 100" aria-hidden="true">
        <circle cx="50" cy="50" r="44" />
        <circle
          class="countdown-left"
          cx="50"
          cy="50"
          r="44"
          pathLength="1"
          style={{ strokeDashoffset: `${1 - left}px` }}
        />
        {whole <= MOST_SEGMENTS && (
          <circle class="countdown-gaps" cx="50" cy="50" r="44" pathLength={whole} />
        )}
      </svg>
      <span
        role="timer"
        data-long={seconds > 99 || undefined}
        translate={false}
        aria-label={t("secondsLeft", { count: seconds })}
      >
        {seconds}
      </span>
      <span class="spoken" aria-live="polite">
        {hurry && lengthMs > 2000 * HURRY_SECONDS && t("secondsLeft", { count: HURRY_SECONDS })}
      </span>
    </div>
  );
}
