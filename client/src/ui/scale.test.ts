import { expect, test } from "vitest";
import { chipTicks } from "./scale";

test("ticks are round amounts that enclose the line", () => {
  expect(chipTicks([93_750, 100_000, 121_025])).toEqual([90_000, 100_000, 110_000, 120_000, 130_000]);
  expect(chipTicks([-1250, 0, 475])).toEqual([-1500, -1000, -500, 0, 500]);
});

test("a flat line still has a scale", () => {
  expect(chipTicks([100_000, 100_000])).toEqual([100_000, 100_100]);
});
