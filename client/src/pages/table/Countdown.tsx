import { t } from "../../locales/en/table";
import type { ServerClock } from "../../net/clock";
import { useSecondsLeft } from "../../state/useSecondsLeft";
import "./Countdown.css";

const HURRY_SECONDS = 5;

interface Props {
  clock: ServerClock;
  until: number;
  lengthMs: number;
  small?: boolean;
}

export function Countdown({ clock, until, lengthMs, small }: Props) {
  const seconds = useSecondsLeft(clock, until) ?? 0;
  // The ring glides for a second, so it is aimed at where it must be when the number next changes.
  const left = Math.min(1, Math.max(0, ((seconds - 1) * 1000) / lengthMs));
  const hurry = !small && seconds <= HURRY_SECONDS;
  return (
    <div class={small ? "countdown countdown-small" : "countdown"} data-hurry={hurry || undefined}>
      <svg viewBox="0 0 100 100" aria-hidden="true">
        <circle cx="50" cy="50" r="44" />
        <circle cx="50" cy="50" r="44" pathLength="1" style={{ strokeDashoffset: `${1 - left}px` }} />
      </svg>
      <span role="timer" translate={false} aria-label={t("secondsLeft", { count: seconds })}>
        {seconds}
      </span>
      <span class="spoken" aria-live="polite">
        {hurry && lengthMs > 2000 * HURRY_SECONDS && t("secondsLeft", { count: HURRY_SECONDS })}
      </span>
    </div>
  );
}
