const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 32;

/** `ACTS_ONCE` holds toggles, and whatever is marked because a tap puts another control in its place. */
const ACTS_ONCE = "[aria-pressed], [role=switch], .language-switch, [data-once]";

/**
 * `ignoreSecondTaps` makes a double tap one action where its second half would undo the first or press
 * something else: after a control that acts once, and after one that opens or closes a dialog. Keys are never
 * held back.
 */
export function ignoreSecondTaps(): void {
  let first: { x: number; y: number; at: number; once: boolean; dialog: Element | null } | undefined;
  let byMouse = false;
  const judge = (tap: MouseEvent) => {
    if (!tap.detail) return;
    const target = tap.target as Element;
    const dialog = target.closest("dialog");
    // Browsers count a mouse's clicks in `detail`. Not all count a finger's, so time and place decide.
    const mayBeSecond = tap.detail > 1 || !byMouse;
    const second =
      first &&
      (first.once || (mayBeSecond && dialog !== first.dialog)) &&
      tap.timeStamp - first.at < DOUBLE_TAP_MS &&
      Math.hypot(tap.clientX - first.x, tap.clientY - first.y) < DOUBLE_TAP_PX;
    if (second) {
      tap.preventDefault();
      tap.stopImmediatePropagation();
    } else
      first = {
        x: tap.clientX,
        y: tap.clientY,
        at: tap.timeStamp,
        once: target.closest(ACTS_ONCE) !== null,
        dialog,
      };
  };
  const notePointer = (press: PointerEvent) => {
    byMouse = press.pointerType === "mouse";
  };
  addEventListener("pointerdown", notePointer, { capture: true });
  addEventListener("click", judge, { capture: true });
}
