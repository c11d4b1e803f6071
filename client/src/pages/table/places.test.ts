import { expect, test } from "vitest";
import type { Crowd, Seat } from "../../protocol/socket";
import { fromTheMiddle, keepPlaces, leaders, seatsIn } from "./places";

const seat = (id: string, banker = 0): Seat => ({ id, name: id, tag: id, stakes: banker ? { banker } : {} });

test("whoever stays keeps their place, and a newcomer takes the first that is free", () => {
  expect(keepPlaces(["a", "b", "c"], ["d", "c", "a", "e"])).toEqual(["a", "d", "c", "e"]);
  expect(keepPlaces(["a", "b", "c"], ["c"])).toEqual([undefined, undefined, "c"]);
});

test("a narrower row moves people in from the places that it has lost", () => {
  expect(keepPlaces(["a", "b", "c"], ["c", "a"], 2)).toEqual(["a", "c"]);
});

test("the largest stakes lead, and an equal stake unseats nobody", () => {
  const seats = [seat("a"), seat("b"), seat("c", 100), seat("d", 500)];
  expect(leaders(seats, ["b"], 3)).toEqual(["d", "c", "b"]);
});

test("the stakes of another round are not drawn", () => {
  const crowd = { round: "old", players: [{ ...seat("a", 100), net: 95 }] } as Crowd;
  expect(seatsIn(crowd, "old")).toEqual(crowd.players);
  expect(seatsIn(crowd, "new")).toEqual([seat("a")]);
});

test("a row fills from its middle", () => {
  expect([0, 5, 6].map(fromTheMiddle)).toEqual([[], [2, 3, 1, 4, 0], [2, 3, 1, 4, 0, 5]]);
});
