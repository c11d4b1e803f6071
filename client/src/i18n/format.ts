import { CHIP } from "../protocol/rules";
import { languageTag } from "./language";

/** `chips` writes hundredths of a chip as chips: 1950 is `19.50` and 100000 is `1,000`. */
export function chips(amount: number): string {
  const size = Math.abs(amount);
  const cents = size % CHIP;
  // A table writes dozens of amounts for each message, and `toLocaleString` is slow.
  const whole = String((size - cents) / CHIP).replace(/\B(?=(\d{3})+$)/g, ",");
  return `${amount < 0 ? "−" : ""}${whole}${cents ? `.${String(cents).padStart(2, "0")}` : ""}`;
}

/** `signedChips` writes a win or a loss with its sign. */
export function signedChips(amount: number): string {
  return (amount > 0 ? "+" : "") + chips(amount);
}

/** `shortChips` writes an amount that fits the face of a chip, such as `1.2K`. It never rounds up. */
export function shortChips(amount: number): string {
  const whole = Math.floor(amount / CHIP);
  const power = Math.min(4, Math.floor((String(whole).length - 1) / 3));
  const tenths = Math.floor((whole * 10) / 1000 ** power);
  return `${tenths < 100 ? tenths / 10 : Math.floor(tenths / 10)}${["", "K", "M", "B", "T"][power]}`;
}

/** `percent` writes 0.010579 as `1.06%`. */
export function percent(fraction: number, decimals = 2): string {
  return `${(fraction * 100).toFixed(decimals)}%`;
}

export function dateTime(atMs: number): string {
  return new Date(atMs).toLocaleString(languageTag(), { dateStyle: "medium", timeStyle: "medium" });
}
