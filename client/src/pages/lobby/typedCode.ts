/**
 * `typedCode` returns the code or table id in what was typed or pasted: a code alone, or any link to a table,
 * amid other text.
 */
export function typedCode(typed: string): string {
  const text = typed.normalize("NFKC");
  const linked = /[?&]key=([\w-]+)/i.exec(text) ?? /\/(?:j|tables)\/([\w-]+)/i.exec(text);
  // People space a code out as they read it, even after a short link.
  const spaced = /\/j\/((?:[a-z\d]{1,5}[ -])+[a-z\d]{1,5})\s*$/i.exec(text);
  return ((spaced ?? linked)?.[1] ?? text).replace(/[\s/]/g, "");
}
