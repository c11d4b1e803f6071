import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Absence } from "./absence";
import { fakeTable, snapshot, you } from "./examples";

beforeEach(() => {
  const stored = new Map<string, string>();
  vi.stubGlobal("localStorage", { getItem: stored.get.bind(stored), setItem: stored.set.bind(stored) });
});
afterEach(() => vi.unstubAllGlobals());

const paid = (round: number) => ({ round: `r${round}`, bets: [], balance: 0, balance_version: 10 * round });
const after = (round: number) => snapshot({ round: `r${round + 1}`, you: you({ last_payout: paid(round) }) });

function openTab(first = snapshot()) {
  const table = fakeTable();
  const absence = new Absence(table);
  table.hear(first);
  return { hear: table.hear, missed: () => absence.missed.value?.round };
}

test("a missed round is told in one tab only, until the next bet", () => {
  const asleep = openTab();
  const tab = openTab(after(1));
  tab.hear(after(1));
  asleep.hear(after(1));
  expect([tab.missed(), asleep.missed(), openTab(after(1)).missed()]).toEqual(["r1", undefined, undefined]);
  tab.hear({ type: "bet_accepted", round: "r2", revision: 1, stakes: { tie: 100 } });
  expect(tab.missed()).toBeUndefined();
});

test("a payout that was seen, or is still on the table, is not told again", () => {
  openTab().hear({ type: "payout", ...paid(1) });
  expect(openTab(after(1)).missed()).toBeUndefined();
  expect(openTab({ ...after(2), round: "r2", phase: "result" }).missed()).toBeUndefined();
});

test("a payout that came to a hidden tab is told when the tab is seen", () => {
  const tab = openTab();
  vi.stubGlobal("document", { hidden: true });
  tab.hear({ type: "payout", ...paid(1) });
  vi.stubGlobal("document", { hidden: false });
  tab.hear({ type: "pong" });
  expect(tab.missed()).toBe("r1");
});

test("a first visit, a restore and another player's rounds are no news", () => {
  const tab = openTab(after(5));
  expect(tab.missed()).toBeUndefined();
  tab.hear(after(2));
  expect(tab.missed()).toBeUndefined();
  tab.hear(snapshot({ you: you({ player: { id: "p2", name: "Two", tag: "0002" }, last_payout: paid(9) }) }));
  expect(tab.missed()).toBeUndefined();
});

test("without storage, a tab still tells what it missed itself", () => {
  vi.stubGlobal("localStorage", undefined);
  const tab = openTab();
  tab.hear(after(1));
  expect(tab.missed()).toBe("r1");
});
