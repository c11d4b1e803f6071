import { useLayoutEffect } from "preact/hooks";
import { pressedKey } from "../../keys";

/**
 * `useKeys` binds page-wide shortcuts, such as `ArrowLeft` or `Shift+ArrowLeft`. Space still presses a
 * focused control.
 */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      const key = pressedKey(event);
      // Some layouts type their digits with Shift.
      const action = actions[event.shiftKey && !/^\d$/.test(key) ? `Shift+${key}` : key];
      if (!action || event.repeat || event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key === " " && (event.target as Element).closest("button, summary, input, select")) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}
