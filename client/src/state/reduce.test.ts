import { expect, test } from "vitest";
import type { Result } from "../protocol/parts";
import { card, fakeTable, snapshot, you } from "./examples";
import { conceal, squeezable } from "./squeeze";

test("a window that opens again after a restart keeps its stakes, and a new round does not", () => {
  const table = fakeTable(snapshot({ you: you({ stakes: { tie: 100 }, revision: 3 }) }));
  table.hear({ type: "betting_opened", round: "r1", closes_at: 99 });
  expect(table.received.value).toMatchObject({ closes_at: 99, you: { stakes: { tie: 100 }, revision: 3 } });
  table.hear({ type: "betting_opened", round: "r2" });
  expect(table.received.value?.you).toEqual(you({ asked_deal: false }));
});

test("a card or a result that is announced twice counts once", () => {
  const table = fakeTable();
  const settled = { type: "round_settled", round: "r1", result: { round: "r1" } as Result } as const;
  for (const message of [card(0, "AS", 1), card(0, "AS", 1), settled, settled]) table.hear(message);
  expect(table.received.value).toMatchObject({ cards: [{ card: "AS" }], results: [{ round: "r1" }] });
});

test("an older balance never replaces a newer one", () => {
  const table = fakeTable();
  table.hear({ type: "balance", balance: 300, balance_version: 3 });
  table.hear({ type: "balance", balance: 200, balance_version: 2 });
  expect(table.received.value?.you?.balance).toBe(300);
});

test("a bet that is accepted again after its payout is not put back on the felt", () => {
  const table = fakeTable();
  table.hear({ type: "payout", round: "r1", bets: [], balance: 1, balance_version: 5 });
  table.hear({ type: "bet_accepted", round: "r1", revision: 1, stakes: { tie: 100 }, balance_version: 2 });
  expect(table.received.value?.you?.stakes).toEqual({});
});

const natural = { hand: "player", action: "natural", total: 9, player_third: null } as const;
const four = [card(0, "4S", 4), card(1, "2H", 2), card(2, "5D", 9), card(3, "3C", 5, { calls: [natural] })];
const dealing = snapshot({ phase: "dealing", squeeze_ms: 5000, cards: four });

test("a face-down card hides itself, its hand's later total and the ruling", () => {
  const shown = conceal(dealing, [0]).cards.map(({ card, total, calls }) => [card, total, calls]);
  expect(shown).toEqual([
    ["", 0, []],
    ["2H", 2, []],
    ["5D", 0, []],
    ["3C", 5, []],
  ]);
});

test("only the cards that the table is waiting on can be squeezed", () => {
  const third = card(4, "KS", 9);
  expect(squeezable(dealing)).toEqual(four);
  expect(squeezable({ ...dealing, cards: [...four, third] })).toEqual([third]);
  expect(squeezable({ ...dealing, phase: "result" })).toEqual([]);
  expect(squeezable({ ...dealing, squeeze_ms: 0 })).toEqual([]);
});
