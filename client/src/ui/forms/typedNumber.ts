const DIGIT = /\p{Nd}/u;
/** `GROUPED` matches digits in groups of three, of two and then three as in India, or of four as in China. */
const GROUPED = /^[1-9]\d{0,2}(?:(?:_\d{3})+|(?:_\d{2})+_\d{3})$|^[1-9]\d{0,3}(?:_\d{4})+$/;

/** Unicode gives each script's digits ten code points in a row, from zero. */
function asciiDigit(digit: string): string {
  const point = digit.codePointAt(0) as number;
  let first = point;
  while (DIGIT.test(String.fromCodePoint(first - 1))) first--;
  return String((point - first) % 10);
}

function read(text: string, point: string): number | undefined {
  const [whole = "", fraction = "", ...rest] = text.split(point);
  const marks = new Set(whole.replace(/\d/g, ""));
  const plain = !marks.size || (marks.size === 1 && GROUPED.test(whole.replace(/[., ']/g, "_")));
  if (!plain || rest.length || /\D/.test(fraction) || !(whole || fraction)) return undefined;
  return Number(`${whole.replace(/\D/g, "")}.${fraction}`);
}

/**
 * `typedNumber` returns a number in any script's digits, with any country's separators, or undefined if it is
 * none. Where both readings hold, `1,500` is as these pages write it, and `1.500` is too unless the number
 * must be `whole`.
 */
export function typedNumber(typed: string, whole: boolean): number | undefined {
  const text = typed
    .normalize("NFKC")
    .replace(/\p{Nd}/gu, asciiDigit)
    .replace(/\p{Cf}/gu, "")
    .replace(/[。٫]/g, ".")
    .replace(/[、،]/g, ",")
    .replace(/[’٬]/g, "'")
    .replace(/%\s*$/, "")
    .trim();
  const value =
    whole && /^[1-9]\d{0,2}\.\d{3}$/.test(text) ? read(text, ",") : (read(text, ".") ?? read(text, ","));
  return whole && !Number.isInteger(value) ? undefined : value;
}
