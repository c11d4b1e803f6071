import { CHIP } from "../protocol/rules";

/** `ticks` returns round numbers, about `count` of them, from at or below `least` to at or above `most`. */
export function ticks(least: number, most: number, count: number, finest = 1): number[] {
  const rough = Math.max(finest, (most - least) / count);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((digit) => digit * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  const steps = Math.max(1, Math.ceil(most / step) - first);
  return Array.from({ length: steps + 1 }, (_, n) => (first + n) * step);
}

/** `chipTicks` returns about five round amounts of whole chips that enclose `amounts`. */
export function chipTicks(amounts: readonly number[]): number[] {
  return ticks(Math.min(...amounts), Math.max(...amounts), 4, CHIP);
}

/** `scale` returns the function that takes `from` to `start` and `to` to `end`. */
export function scale(from: number, to: number, start: number, end: number): (value: number) => number {
  return (value) => Math.round((start + ((value - from) / (to - from)) * (end - start)) * 10) / 10;
}
