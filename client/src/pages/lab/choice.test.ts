import { expect, test } from "vitest";
import { ticks } from "../../ui/scale";
import { choiceIn, queryOf, routeOf } from "./choice";

test("a link gives back its choice, and the route gets hundredths", () => {
  const choice = choiceIn(new URLSearchParams("system=paroli&against=1-3-2-6&bankroll=19.9&other=1"));
  expect(choiceIn(new URLSearchParams(queryOf(choice)))).toEqual(choice);
  expect(routeOf(choice)).toBe(
    "/api/lab?system=paroli&bankroll=1990&spot=banker&hands=200&seed=1&system=1-3-2-6",
  );
  expect(routeOf({ ...choice, against: "paroli" }).match(/system/g)).toHaveLength(1);
});

test("ticks are round and cover their range", () => {
  expect(ticks(730, 1210, 5)).toEqual([700, 800, 900, 1000, 1100, 1200, 1300]);
  expect(ticks(0, 1, 4)).toEqual([0, 1]);
  expect(ticks(5, 5, 4)).toEqual([5, 6]);
});
