import { expect, test } from "vitest";
import { ticksFor } from "./scale";

test("ticks are round amounts that enclose the line", () => {
  expect(ticksFor([93_750, 100_000, 121_025])).toEqual([90_000, 100_000, 110_000, 120_000, 130_000]);
  expect(ticksFor([-1250, 0, 475])).toEqual([-1500, -1000, -500, 0, 500]);
});

test("a flat line still has a scale", () => {
  expect(ticksFor([100_000, 100_000])).toEqual([100_000, 100_100]);
});
