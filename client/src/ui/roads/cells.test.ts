import { expect, test } from "vitest";
import type { Result } from "../../protocol/parts";
import type { Marks, Winner } from "../../protocol/rules";
import { cellsOf } from "./cells";

const shoe = (...rounds: [Winner, Marks["big"], Marks["derived"]?][]) =>
  rounds.map(
    ([winner, big, derived = [null, null, null]], at) =>
      ({ number: at + 1, winner, marks: { bead: [0, at], big, derived } }) as Result,
  );

const bigRoad = (results: Result[]) =>
  cellsOf("big", results).map(({ column, row, result, ties }) => [column, row, result.number, ties]);

test("opening ties stand alone, and the first win takes their cell and their count", () => {
  const results = shoe(["tie", [0, 0, 1]], ["tie", [0, 0, 2]], ["banker", [0, 0, 2]]);
  expect(bigRoad(results.slice(0, 2))).toEqual([[0, 0, 1, 2]]);
  expect(bigRoad(results)).toEqual([[0, 0, 3, 2]]);
});

test("a tie is counted on the win before it, whose replay the mark still opens", () => {
  const results = shoe(["player", [0, 0, 0]], ["tie", [0, 0, 1]], ["player", [0, 1, 0]]);
  expect(bigRoad(results)).toEqual([
    [0, 0, 1, 1],
    [0, 1, 3, 0],
  ]);
  expect(cellsOf("bead", results).map(({ result }) => result.winner)).toEqual(["player", "tie", "player"]);
});

test("each derived road takes its own marks", () => {
  const results = shoe(["player", [0, 0, 0], [[4, 1, "red"], null, [2, 0, "blue"]]]);
  expect(cellsOf("eye", results)).toMatchObject([{ column: 4, row: 1, colour: "red" }]);
  expect(cellsOf("small", results)).toEqual([]);
  expect(cellsOf("cockroach", results)).toMatchObject([{ column: 2, row: 0, colour: "blue" }]);
});
