const OTHER_SCRIPT = /^(?!\p{Script=Latin})[\p{L}\p{M}]/u;

/**
 * `pressedKey` returns the key that a press stands for: a small Latin letter, a digit, or a name such as
 * `ArrowLeft`.
 *
 * A Latin letter counts wherever the layout puts it. The digit row, and the letters of another script or of
 * an input method, count by their place on the keyboard.
 */
export function pressedKey({ key = "", code = "" }: Partial<Pick<KeyboardEvent, "key" | "code">>): string {
  if (/^[a-z\d]$/i.test(key)) return key.toLowerCase();
  const byPlace =
    /^Digit\d$/.test(code) || (/^Key/.test(code) && (key === "Process" || OTHER_SCRIPT.test(key)));
  return byPlace ? code.slice(-1).toLowerCase() : key;
}
