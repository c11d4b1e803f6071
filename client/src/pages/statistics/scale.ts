import { CHIP } from "../../protocol/rules";

const MOST_STEPS = 4;

/** `ticksFor` returns round amounts, evenly spaced and rising, from below all of `amounts` to above them. */
export function ticksFor(amounts: readonly number[]): number[] {
  const [least, most] = [Math.min(...amounts), Math.max(...amounts)];
  const rough = Math.max(CHIP, (most - least) / MOST_STEPS);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  const steps = Math.max(1, Math.ceil(most / step) - first);
  return Array.from({ length: steps + 1 }, (_, place) => (first + place) * step);
}
