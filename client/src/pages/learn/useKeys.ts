import { useLayoutEffect } from "preact/hooks";

/** Page-wide shortcuts, by `KeyboardEvent.key`. Space still presses whichever control has the focus. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      const action = actions[event.key];
      if (!action || event.repeat || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
      if (event.key === " " && (event.target as Element).closest("button, summary, input")) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}
