import { useEffect, useState } from "preact/hooks";
import { t } from "../../locales/en/drill";

const LOOK_EVERY_MS = 200;

/** `useTimeLeft` returns the whole seconds until `until`, or null for a run that is not timed. */
export function useTimeLeft(until: number | undefined): number | null {
  const left = () => (until === undefined ? null : Math.max(0, Math.ceil((until - Date.now()) / 1000)));
  const [, redraw] = useState<number | null>();
  useEffect(() => {
    if (until === undefined) return;
    const timer = setInterval(() => redraw(left()), LOOK_EVERY_MS);
    return () => clearInterval(timer);
  }, [until]);
  return left();
}

export function DrillClock({ seconds }: { seconds: number }) {
  return (
    <b class="drill-clock number" role="timer">
      {t("secondsLeft", { count: seconds })}
    </b>
  );
}
