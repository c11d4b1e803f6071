import { beforeEach, expect, test, vi } from "vitest";
import { betOutcomeSentence } from "../pages/table/sentences";
import type { Leaderboard } from "../protocol/leaderboard";
import type { Stakes } from "../protocol/parts";
import { Asking } from "./asking";
import { type BetOutcome, Betting } from "./betting";
import { fakeTable, snapshot, you } from "./examples";
import { Sitting } from "./sitting";
import { stackOf, totalOf, trayChips } from "./stakes";

let table: ReturnType<typeof fakeTable>;
let betting: Betting;

beforeEach(() => {
  vi.useFakeTimers();
  table = fakeTable();
  betting = new Betting(table);
});

const bet = (revision: number, stakes: Stakes) => ({ type: "bet", round: "r1", revision, stakes });

function accept(revision: number, stakes: Stakes, secret?: true) {
  const wallet = { balance: 10_000 - totalOf(stakes), balance_version: 1 + revision };
  table.hear({ type: "bet_accepted", round: "r1", revision, stakes, secret, ...wallet });
  vi.runAllTimers();
}

const paid = (round: string, stake: number, returned: number) => ({
  round,
  bets: [{ spot: "banker" as const, stake, returned, commission: 0 }],
  balance: 10_000 - stake + returned,
  balance_version: 9,
});

test("a chip shows at once, and is pending until it is accepted", () => {
  betting.place("banker", 500);
  expect([betting.stakes.value, betting.balance.value, betting.waiting.value]).toEqual([
    { banker: 500 },
    9500,
    true,
  ]);
  accept(1, { banker: 500 });
  expect([betting.stakes.value, betting.balance.value, betting.waiting.value]).toEqual([
    { banker: 500 },
    9500,
    false,
  ]);
});

test("quick taps share a message, and an early answer does not take the later chips back", () => {
  for (let tap = 0; tap < 30; tap++) betting.place("player", 100);
  accept(1, { player: 100 });
  expect(table.sent).toEqual([bet(1, { player: 100 }), bet(30, { player: 3000 })]);
  expect([betting.stakes.value, betting.balance.value]).toEqual([{ player: 3000 }, 7000]);
});

test("undo walks back through double and clear", () => {
  betting.place("tie", 100);
  betting.double();
  betting.clear();
  const seen = [1, 2, 3].map(() => {
    betting.undo();
    return betting.stakes.value;
  });
  expect(seen).toEqual([{ tie: 200 }, { tie: 100 }, {}]);
  expect(betting.canUndo.value).toBe(false);
});

test("a chip over a limit or the balance comes back alone", () => {
  betting.place("player", 5000);
  betting.place("player", 100);
  expect(betting.news.value).toMatchObject({ code: "above_maximum", spot: "player" });
  betting.place("lucky_6", 600);
  expect(betting.news.value).toMatchObject({ code: "above_maximum", spot: "lucky_6" });
  betting.place("banker", 5000);
  betting.place("tie", 100);
  expect(betting.news.value).toMatchObject({ code: "insufficient_funds" });
  expect(betting.stakes.value).toEqual({ player: 5000, banker: 5000 });
});

test.each(["unavailable", "rate_limited"])("after %s the same bet is sent again", (code) => {
  betting.place("banker", 100);
  table.hear({ type: "error", code, for: "bet" });
  vi.runAllTimers();
  expect(table.sent).toEqual([bet(1, { banker: 100 }), bet(1, { banker: 100 })]);
  expect(betting.waiting.value).toBe(true);
});

test("a rejection leaves the accepted stakes, and nothing of the refused bet to undo", () => {
  betting.place("banker", 100);
  accept(1, { banker: 100 });
  betting.place("tie", 100);
  const standing = you({ stakes: { banker: 100 }, revision: 1 });
  table.hear({ type: "bet_rejected", round: "r1", revision: 2, code: "insufficient_funds", you: standing });
  expect(betting.stakes.value).toEqual({ banker: 100 });
  betting.undo();
  expect(betting.stakes.value).toEqual({});
});

test.each([
  ["never arrived", snapshot(), null, 2],
  ["arrived", snapshot({ you: you({ stakes: { banker: 100 }, revision: 1 }) }), { kind: "stands" }, 1],
  ["missed its round", snapshot({ round: "r2" }), { kind: "returned", code: "betting_closed" }, 1],
  ["was paid", snapshot({ round: "r2", you: you({ last_payout: paid("r1", 100, 195) }) }), null, 1],
  ["lost its player", snapshot({ you: null }), { kind: "returned", code: "not_signed_in" }, 1],
])("after a reconnect, a pending bet that %s", (_, afresh, news, sends) => {
  betting.place("banker", 100);
  table.hear(afresh);
  vi.runAllTimers();
  expect(betting.news.value).toEqual(news);
  expect(table.sent).toHaveLength(sends);
  expect(betting.waiting.value).toBe(sends === 2);
});

test("another tab's bet wins a tied revision, and the next chip is added to it", () => {
  betting.place("banker", 100);
  accept(1, { player: 300 });
  expect(betting.news.value).toEqual({ kind: "returned", code: "stale" });
  betting.place("banker", 100);
  expect(table.sent.at(-1)).toEqual(bet(2, { player: 300, banker: 100 }));
});

test("repeat leaves out a side bet that has closed", () => {
  const last = paid("r0", 200, 0);
  const bets = [...last.bets, { spot: "panda_8" as const, stake: 100, returned: 0, commission: 0 }];
  table.hear({ type: "payout", ...last, bets });
  betting.repeat();
  expect(table.sent).toEqual([bet(1, { banker: 200 })]);
});

test("asking for the deal waits for the bet, and is dropped if the bet is refused", () => {
  const asking = new Asking(table, betting);
  betting.place("banker", 100);
  asking.toggleDeal();
  expect(table.sent).toHaveLength(1);
  accept(1, { banker: 100 });
  expect(table.sent.at(-1)).toEqual({ type: "deal", round: "r1", asked: true });

  asking.toggleDeal();
  betting.double();
  asking.toggleDeal();
  table.hear({ type: "bet_rejected", round: "r1", revision: 2, code: "insufficient_funds", you: you() });
  expect(asking.deal.value).toBe(false);
  expect(table.sent.at(-1)).toEqual(bet(2, { banker: 200 }));
});

test("chips that are taken back stay on the felt, and out of the balance, until the server agrees", () => {
  betting.place("banker", 500);
  accept(1, { banker: 500 });
  betting.clear();
  const shown = () => [betting.onFelt.value, betting.balance.value, betting.isPending("banker")];
  expect(shown()).toEqual([{ banker: 500 }, 9500, true]);
  accept(2, {});
  expect(shown()).toEqual([{}, 10_000, false]);
});

test("so do chips whose bet was sent and never answered, but not those that never left the page", () => {
  betting.place("banker", 500);
  table.connection.value = "lost";
  betting.place("tie", 100);
  vi.runAllTimers();
  betting.clear();
  expect([betting.onFelt.value, betting.balance.value]).toEqual([{ banker: 500 }, 9500]);
});

const PLAYED = { kind: "unchanged", stakes: { banker: 1000 }, settled: true };

test.each(["clear", "undo", "double"] as const)(
  "after %s offline, the bet that stood is what is told",
  (move) => {
    betting.place("banker", 500);
    betting.place("banker", 500);
    accept(2, { banker: 1000 });
    table.connection.value = "lost";
    betting[move]();
    table.hear(snapshot({ round: "r2", you: you({ last_payout: paid("r1", 1000, 0) }) }));
    expect(betting.news.value).toEqual(PLAYED);
    expect(betOutcomeSentence(betting.news.value as BetOutcome, snapshot())).toBe(
      "Betting closed before your change arrived. Your bet was played: 10 on Banker",
    );
  },
);

test("a clear that is refused during the deal leaves the bet standing", () => {
  betting.place("banker", 1000);
  accept(1, { banker: 1000 });
  betting.clear();
  const standing = you({ stakes: { banker: 1000 }, revision: 1 });
  table.hear({ type: "bet_rejected", round: "r1", revision: 2, code: "betting_closed", you: standing });
  expect(betting.news.value).toEqual({ ...PLAYED, settled: false });
});

test("no chips are said to be returned when a later round's payout hides what became of them", () => {
  betting.place("banker", 100);
  table.hear(snapshot({ round: "r3", you: you({ last_payout: paid("r2", 300, 0) }) }));
  expect([betting.news.value, betting.waiting.value]).toEqual([null, false]);
});

test("a pending bet is not sent for the next player on the device", () => {
  betting.place("banker", 100);
  table.hear(snapshot({ you: you({ player: { id: "p2", name: "Two", tag: "0002" } }) }));
  vi.runAllTimers();
  expect(table.sent).toHaveLength(1);
});

test("an earlier tap's acceptance leaves a refusal's reason, and the next tap takes it away", () => {
  betting.place("player", 5000);
  betting.place("player", 5000);
  accept(1, { player: 5000 });
  expect(betting.news.value).toMatchObject({ code: "above_maximum" });
  betting.place("tie", 100);
  accept(2, { player: 5000, tie: 100 });
  expect(betting.news.value).toEqual({ kind: "accepted" });
});

test("the deal is not shown as asked for without a connection", () => {
  const asking = new Asking(table, betting);
  table.connection.value = "lost";
  asking.toggleDeal();
  expect(asking.deal.value).toBe(false);
});

test("the net counts each payout once, and none from before sitting down", () => {
  const sitting = new Sitting(table);
  table.hear(snapshot({ you: you({ last_payout: paid("r0", 500, 1000) }) }));
  table.hear({ type: "payout", ...paid("r1", 100, 195) });
  table.hear(snapshot({ you: you({ last_payout: paid("r1", 100, 195) }) }));
  expect(sitting.net.value).toBe(95);
  table.hear(snapshot({ round: "r3", you: you({ last_payout: paid("r2", 300, 0) }) }));
  expect(sitting.net.value).toBe(-205);
  table.hear(snapshot({ you: you({ player: { id: "p2", name: "Two", tag: "0002" } }) }));
  expect(sitting.net.value).toBe(0);
});

test("every chip in the tray is a legal first bet", () => {
  const tray = (min_bet: number, max_bet: number) => trayChips({ min_bet, max_bet, max_side_bet: max_bet });
  expect(tray(100, 50_000)).toEqual([100, 500, 2500, 10_000, 50_000]);
  expect(tray(3000, 20_000)).toEqual([3000, 10_000]);
  expect(tray(700, 700)).toEqual([700]);
  expect(stackOf(13_100, 7)).toEqual([10_000, 2500, 500, 100]);
});

test("the next player on a device cannot undo to the last one's stakes", () => {
  betting.place("banker", 500);
  accept(1, { banker: 500 });
  betting.place("banker", 500);
  accept(2, { banker: 1000 });
  table.hear(snapshot({ you: you({ player: { id: "p2", name: "Two", tag: "0002" } }) }));
  expect(betting.canUndo.value).toBe(false);
});

test("a restore starts the net result again", () => {
  const sitting = new Sitting({ ...table, id: "restored" });
  table.hear(snapshot());
  table.hear({ type: "payout", ...paid("r1", 500, 975) });
  expect(sitting.net.value).toBe(475);
  const last_payout = { ...paid("r0", 100, 195), balance_version: 3 };
  table.hear(snapshot({ round: null, you: you({ last_payout, balance_version: 3 }) }));
  expect(sitting.net.value).toBe(0);
});

test("a bet that is taken back does not spend a secret bet", () => {
  betting.toggleSecret();
  betting.place("tie", 100);
  accept(1, { tie: 100 }, true);
  betting.clear();
  accept(2, {});
  betting.undo();
  const secretly = (revision: number) => ({ ...bet(revision, { tie: 100 }), secret: true });
  expect(table.sent).toEqual([secretly(1), bet(2, {}), secretly(3)]);
});

test.each([true, false])("once a turn has ended, the server says whether its bet is secret: %s", (secret) => {
  table.hear(snapshot({ tournament: "cup" }));
  const turnOf = (id: string, secret: boolean) => {
    const board = { round: "r1", betting: "turns", turn: { player: { id } }, you: { playing: true, secret } };
    table.hear({ type: "leaderboard", ...board } as Leaderboard);
  };
  turnOf("p1", false);
  if (secret) betting.toggleSecret();
  betting.place("tie", 100);
  accept(1, { tie: 100 }, secret || undefined);
  betting.toggleSecret();
  turnOf("p2", secret);
  expect(betting.secret.value).toBe(secret);
});

test("a bet that another tab has made secret stays secret when this one adds a chip", () => {
  betting.place("tie", 100);
  accept(1, { tie: 100 });
  accept(2, { tie: 100 }, true);
  betting.place("tie", 100);
  expect(table.sent.at(-1)).toEqual({ ...bet(3, { tie: 200 }), secret: true });
  accept(3, { tie: 200 }, true);
  accept(4, { tie: 200 });
  expect(betting.secret.value).toBe(false);
});

test("a tab that was offline while another made the bet secret learns it on its return", () => {
  betting.place("tie", 100);
  accept(1, { tie: 100 });
  table.hear(snapshot({ tournament: "cup", you: you({ revision: 2, stakes: { tie: 100 } }) }));
  const own = { playing: true, secret: true };
  const board = { round: "r1", betting: "turns", turn: { player: { id: "p1" } }, you: own };
  table.hear({ type: "leaderboard", ...board } as Leaderboard);
  expect([betting.open.value, betting.secret.value]).toEqual([true, true]);
});
