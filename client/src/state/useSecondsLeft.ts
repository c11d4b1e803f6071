import { useEffect, useState } from "preact/hooks";
import type { ServerClock } from "../net/clock";

const LOOK_EVERY_MS = 100;

/**
 * `useSecondsLeft` returns whole seconds until `untilMs` on the server's clock, rounded up. It is null when
 * there is no deadline.
 */
export function useSecondsLeft(clock: ServerClock, untilMs: number | null): number | null {
  const [, redraw] = useState<number>();
  useEffect(() => {
    if (untilMs === null) return;
    const timer = setInterval(() => redraw(secondsLeft(clock, untilMs)), LOOK_EVERY_MS);
    return () => clearInterval(timer);
  }, [clock, untilMs]);
  return untilMs === null ? null : secondsLeft(clock, untilMs);
}

function secondsLeft(clock: ServerClock, untilMs: number): number {
  return Math.max(0, Math.ceil((untilMs - clock.now()) / 1000));
}
