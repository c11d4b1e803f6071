import { useEffect } from "preact/hooks";
import { remembered } from "../remembered";
import type { TableStore } from "../state/store";
import { type Cue, cueFor } from "./cues";
import { play, unlock } from "./synth";

const TICKING_SECONDS = 3;
const GESTURES = ["click", "keydown"];

export const soundOn = remembered("sound", true);

export function sound(cue: Cue | null): void {
  if (cue && soundOn.peek() && !document.hidden) play(cue);
}

/** `useSoundUnlock` lets the page make sounds from its next tap or key press on. */
export function useSoundUnlock(): void {
  useEffect(() => {
    const wake = () => soundOn.peek() && unlock();
    for (const gesture of GESTURES) addEventListener(gesture, wake);
    return () => {
      for (const gesture of GESTURES) removeEventListener(gesture, wake);
    };
  }, []);
}

/** `useSounds` plays a table's sounds. They follow what is shown, so none gives a squeezed card away. */
export function useSounds(store: TableStore): void {
  useSoundUnlock();
  useEffect(() => {
    let before = store.shown.peek();
    let closesAt: number | null = null;
    let ticks: ReturnType<typeof setTimeout>[] = [];

    const countDownTo = (deadline: number | null) => {
      if (deadline === closesAt) return;
      closesAt = deadline;
      ticks.forEach(clearTimeout);
      if (deadline === null) return;
      ticks = Array.from(
        { length: TICKING_SECONDS },
        (_, at) => deadline - (at + 1) * 1000 - store.clock.now(),
      )
        .filter((waitMs) => waitMs > 0)
        .map((waitMs) => setTimeout(() => sound("tick"), waitMs));
    };
    const stop = store.shown.subscribe((table) => {
      sound(cueFor(before, table));
      countDownTo(table?.phase === "betting" ? table.closes_at : null);
      before = table;
    });
    return () => {
      stop();
      countDownTo(null);
    };
  }, [store]);
}
