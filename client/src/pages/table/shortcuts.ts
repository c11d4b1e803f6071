import { useEffect } from "preact/hooks";
import { pressedKey } from "../../keys";
import { type Seat, wantsShortcuts } from "./seat";

function actions(seat: Seat): Record<string, () => void> {
  const { betting, chip, tray } = seat;
  return {
    p: () => betting.place("player", chip.value),
    b: () => betting.place("banker", chip.value),
    t: () => betting.place("tie", chip.value),
    u: () => betting.undo(),
    c: () => betting.clear(),
    r: () => betting.repeat(),
    x: () => betting.double(),
    d: seat.advance,
    ...Object.fromEntries(tray.value.map((value, place) => [place + 1, () => seat.choose(value)])),
  };
}

export function useShortcuts(seat: Seat): void {
  useEffect(() => {
    const press = (event: KeyboardEvent) => {
      if (!wantsShortcuts.value || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
      const typing = (event.target as Element).closest("input:not([type=radio]), textarea, select");
      if (!typing && !document.querySelector("dialog[open]")) actions(seat)[pressedKey(event)]?.();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [seat]);
}
