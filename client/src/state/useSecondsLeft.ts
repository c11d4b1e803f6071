import { useEffect, useState } from "preact/hooks";
import type { ServerClock } from "../net/clock";

/**
 * `useSecondsLeft` returns whole seconds until `untilMs` on the server's clock, rounded up. It is null when
 * there is no deadline.
 */
export function useSecondsLeft(clock: ServerClock, untilMs: number | null): number | null {
  const [, redraw] = useState<number>();
  useEffect(() => {
    if (untilMs === null) return;
    let timer: ReturnType<typeof setTimeout>;
    // The clock is read again just after each whole second, so the page sleeps in between.
    const look = () => {
      redraw(secondsLeft(clock, untilMs));
      timer = setTimeout(look, untilMs > clock.now() ? ((untilMs - clock.now()) % 1000) + 1 : 1000);
    };
    look();
    return () => clearTimeout(timer);
  }, [clock, untilMs]);
  return untilMs === null ? null : secondsLeft(clock, untilMs);
}

function secondsLeft(clock: ServerClock, untilMs: number): number {
  return Math.max(0, Math.ceil((untilMs - clock.now()) / 1000));
}
