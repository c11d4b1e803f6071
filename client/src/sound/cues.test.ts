import { expect, test } from "vitest";
import type { Table } from "../state/reduce";
import { cueFor } from "./cues";

const table = (changes: object = {}, you: object | null = {}) =>
  ({
    round: "r1",
    phase: "betting",
    cards: [],
    crowd: { round: "r1", spots: {} },
    you: you && { stakes: {}, last_payout: null, ...you },
    ...changes,
  }) as unknown as Table;
const dealing = (...cards: string[]) => table({ phase: "dealing", cards: cards.map((card) => ({ card })) });
const paid = (returned: number, round = "r1") =>
  table({ phase: "result" }, { last_payout: { round, bets: [{ stake: 100, returned }] } });

test("a player hears their own chips, and a watcher the crowd's", () => {
  const crowd = { crowd: { round: "r1", spots: { tie: { stake: 500 } } } };
  expect(cueFor(table(), table({}, { stakes: { banker: 100 } }))).toBe("chip");
  expect(cueFor(table(), table(crowd))).toBeNull();
  expect(cueFor(table({}, null), table(crowd, null))).toBe("chip");
});

test("a card sounds the same face down as face up, and again when it is turned", () => {
  expect(cueFor(dealing(), dealing("9H"))).toBe("card");
  expect(cueFor(dealing(), dealing(""))).toBe("card");
  expect(cueFor(dealing(""), dealing("9H"))).toBe("turn");
  expect(cueFor(dealing("9H"), dealing("9H"))).toBeNull();
});

test("only a gain on this round is cheered, and only once", () => {
  expect([195, 100, 0].map((returned) => cueFor(dealing(), paid(returned)))).toEqual(["win", null, null]);
  expect(cueFor(paid(195), paid(195))).toBeNull();
  expect(cueFor(dealing(), paid(195, "r0"))).toBeNull();
});

test("arriving in the middle of a round is silent", () => {
  expect(cueFor(null, dealing("9H"))).toBeNull();
  expect(cueFor(table({ round: "r0" }), paid(195))).toBeNull();
});
