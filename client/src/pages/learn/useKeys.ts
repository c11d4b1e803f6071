import { useLayoutEffect } from "preact/hooks";

/** Page-wide shortcuts, such as `ArrowLeft` or `Shift+ArrowLeft`. Space still presses a focused control. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      const action = actions[event.shiftKey ? `Shift+${event.key}` : event.key];
      if (!action || event.repeat || event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key === " " && (event.target as Element).closest("button, summary, input")) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}
