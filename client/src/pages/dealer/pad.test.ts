import { signal } from "@preact/signals";
import { afterEach, expect, test, vi } from "vitest";
import type { api } from "../../net/api";
import { card, snapshot } from "../../state/examples";
import { Pad } from "./pad";

afterEach(() => void vi.useRealTimers());

/** `rig` returns a pad whose requests are refused with each of `refusals` in turn, and then accepted. */
function rig(standing: string[], ...refusals: string[]) {
  vi.useFakeTimers();
  const dealt = (cards: string[]) =>
    snapshot({ phase: "dealing", cards: cards.map((face, index) => card(index, face, 0)) });
  const table = signal(dealt(standing));
  const sent: unknown[] = [];
  const request = async (_path: string, _method: string, body: unknown) => {
    sent.push(body);
    if (refusals.length) throw { code: refusals.shift() };
  };
  const pad = new Pad("main", table, request as typeof api);
  const enter = ([rank = "", suit = ""]: string) => {
    pad.chooseRank(rank);
    pad.chooseSuit(suit);
  };
  const show = (cards: string[]) => {
    table.value = dealt(cards);
  };
  return { pad, sent, enter, show };
}

test("a double tap enters one card, and cards go in order until the table shows them", async () => {
  const { pad, sent, enter, show } = rig([], "unreachable");
  enter("9C");
  pad.chooseSuit("C");
  enter("7D");
  await vi.advanceTimersByTimeAsync(1000);
  expect(sent).toEqual([{ cards: ["9C"] }, { cards: ["9C"] }, { cards: ["9C", "7D"] }]);
  expect(pad.busy.value).toBe(true);
  show(["9C", "7D"]);
  expect(pad.busy.value).toBe(false);
});

test("a card that another pad enters first is not entered again", async () => {
  const { pad, sent, show } = rig([]);
  pad.chooseRank("9");
  show(["9C"]);
  pad.chooseSuit("C");
  await vi.advanceTimersByTimeAsync(0);
  expect(sent).toEqual([]);
});

test("a refusal drops the cards that were tapped after it", async () => {
  const { pad, sent, enter } = rig(["9C"], "stale");
  enter("7D");
  enter("KS");
  await vi.advanceTimersByTimeAsync(0);
  expect([sent.length, pad.cards.value, pad.problem.value?.code]).toEqual([1, ["9C"], "stale"]);
});

test("a correction takes off the later cards that it leaves uncalled for", async () => {
  const standing = ["AC", "KH", "AD", "4S", "6H"];
  const { pad, sent, enter } = rig(standing, "not_called_for");
  pad.correct(3);
  enter("9S");
  await vi.advanceTimersByTimeAsync(0);
  expect(sent.at(-1)).toEqual({ cards: ["AC", "KH", "AD", "9S"], replaces: standing });
  expect(pad.dropped.value).toBe(1);
});

test("nothing is paid while a card is on its way", async () => {
  const { pad, sent, enter } = rig(["9C", "7D", "KS"]);
  enter("QH");
  pad.settle();
  await vi.advanceTimersByTimeAsync(0);
  expect(sent).toHaveLength(1);
});
