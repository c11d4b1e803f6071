import { t } from "../../locales/en/consoleTables";
import { typedNumber } from "../../ui/forms/typedNumber";

/** A field is typed in chips, seconds or per cent, and `scale` turns that into the API's unit. */
export interface Range {
  scale: number;
  min: number;
  max: number;
  decimals: number;
}

export const whole = (min: number, max: number, scale = 1): Range => ({ scale, min, max, decimals: 0 });

/**
 * `numberIn` returns what was typed in the field called `label`, in the API's unit. It throws if that is out
 * of `range`.
 */
export function numberIn(typed: string, label: string, { scale, min, max, decimals }: Range): number {
  const value = typedNumber(typed, decimals === 0);
  if (value === undefined || value < min || value > max || Number(value.toFixed(decimals)) !== value) {
    const range = { label, min: min.toLocaleString("en"), max: max.toLocaleString("en") };
    throw new Error(decimals ? t("needsNumber", { ...range, decimals }) : t("needsWhole", range));
  }
  return Math.round(value * scale);
}
