import { describe, expect, test } from "vitest";
import type { ClientMessage, ServerMessage } from "../../protocol/socket";
import { digest } from "../hashes";
import { type Frame, House, MemoryStore, RULES } from "../house.testing";
import { audit } from "../verifier/audit";
import type { SealedFile } from "../verifier/form";
import { type KeyValueStore, MAX_SHOES_KEPT, WitnessStorage } from "./storage";
import { Witness } from "./witness";

const OTHER = digest("something else");
/** Whoever wins, something comes back. */
const STAKES = { player: 1000, banker: 2000 };
let draws = 0;

/** A `Tab` is one page. Tabs and reloads of one browser share their storage. */
class Tab {
  readonly storage: WitnessStorage;
  readonly witness: Witness;
  readonly sent: ClientMessage[] = [];
  readonly told: string[] = [];

  constructor(
    public house = new House(),
    readonly store: KeyValueStore | null = new MemoryStore(),
    readonly player = "ann",
  ) {
    this.storage = new WitnessStorage(store, () => ++draws);
    this.witness = new Witness("main", this.storage, () => digest(`seed ${++draws}`));
    this.witness.onCaution = ({ code }) => this.told.push(code);
    this.hear(house.snapshot(player));
  }

  /** `see` takes the frames in, and leaves the replies unanswered. */
  see(...frames: Frame[]): ClientMessage[] {
    const replies = frames.flatMap((frame) => this.witness.see(frame as ServerMessage));
    this.sent.push(...replies);
    return replies;
  }

  hear(...frames: Frame[]): this {
    for (const frame of frames)
      for (const reply of this.see(frame)) this.hear(this.house.answer(reply, this.player));
    return this;
  }

  shuffle(): this {
    const { house } = this;
    return this.hear(house.commit()).hear(house.closePledges()).hear(house.shuffle());
  }

  play(): this {
    const { house } = this;
    return this.hear(house.open(), house.bet(STAKES), ...house.cards(), ...house.settle());
  }

  reload(player = this.player): Tab {
    return new Tab(this.house, this.store, player);
  }

  get failures() {
    return this.storage.read(this.house.shoe)?.failures.map(({ code }) => code);
  }

  audit(change?: (file: SealedFile) => void) {
    const request = { shoe: this.house.shoe, shoeRecords: this.storage.all() };
    const outcome = audit(this.house.file(change), request, () => {});
    if (outcome.kind !== "report" || !outcome.witness) throw new Error("no report");
    const codes = (findings: { code: string }[]) => [...new Set(findings.map(({ code }) => code))];
    return {
      ...outcome.witness,
      failures: codes(outcome.failures),
      cautions: codes(outcome.witness.cautions),
    };
  }
}

const CLEAN = { failures: [], cautions: [] };
const PROVED = { ...CLEAN, seed: "in", unsteered: true };
const types = (messages: ClientMessage[]) => messages.map(({ type }) => type);

describe("an honest house", () => {
  test("is pledged to, seeded, checked and audited", () => {
    const tab = new Tab().shuffle().play().play();
    tab.hear(tab.house.reveal());
    expect(types(tab.sent)).toEqual(["pledge", "seed"]);
    expect(tab.witness.current?.unchecked).toBe(false);
    expect(tab.audit()).toMatchObject({ ...PROVED, rounds_seen: [1, 2], rounds_bet: [1, 2] });
  });

  test("raises nothing, wherever the page reloads and whatever is announced twice", () => {
    const house = new House();
    let tab = new Tab(house);
    const steps = [
      ...[() => [house.commit()], () => [house.closePledges()], () => [house.shuffle()]],
      ...[1, 2].flatMap(() => [
        () => [house.open()],
        () => [house.bet(STAKES)],
        () => house.cards(),
        () => house.settle(),
      ]),
    ];
    for (const step of steps) {
      const frames = step();
      const again = frames.map((frame) => ({ ...frame, seq: frame.seq + 100 }));
      tab = tab.hear(...frames).reload();
      tab.hear(...again);
    }
    expect(tab.audit()).toMatchObject({ ...PROVED, rounds_bet: [1, 2] });
  });

  test("may deal rounds while the browser is away", () => {
    const tab = new Tab().shuffle().play();
    const { house } = tab;
    tab.hear(house.open(), house.bet(STAKES), ...house.cards().slice(0, 2));
    house.settle();
    house.open();
    house.settle();
    house.open();
    const back = tab.reload().hear(...house.cards(), ...house.settle());
    expect(back.audit()).toMatchObject({ ...PROVED, rounds_seen: [1, 2, 4], rounds_bet: [1, 2] });
  });

  test("gets the seed when the answers to the pledge and to the seed are lost", () => {
    const tab = new Tab();
    const { house } = tab;
    house.answer(tab.see(house.commit())[0] as ClientMessage);
    house.answer(tab.see(house.closePledges())[0] as ClientMessage);
    expect(tab.reload().hear(house.shuffle()).audit()).toMatchObject(PROVED);
  });

  test("is sent the same pledge again after `unavailable`, and none after `pledges_full`", () => {
    const tab = new Tab();
    const first = tab.see(tab.house.commit());
    tab.see({ type: "error", for: "pledge", code: "unavailable" });
    expect(tab.witness.offer()).toEqual(first);
    tab.see({ type: "error", for: "pledge", code: "pledges_full" });
    expect([...tab.witness.offer(), ...tab.see(tab.house.closePledges())]).toEqual([]);
    expect(tab.hear(tab.house.shuffle()).audit()).toMatchObject({
      ...CLEAN,
      seed: "left_out",
      unsteered: false,
    });
  });

  test.each([
    ["wrong_phase", "late"],
    ["already_pledged", "elsewhere"],
    ["banned", "refused"],
  ])("may refuse a pledge with %s, even once the seed has gone", (code, seed) => {
    const tab = new Tab();
    tab.see(tab.house.commit());
    expect(types(tab.see(tab.house.closePledges()))).toEqual(["seed"]);
    tab.see({ type: "error", for: "pledge", code });
    expect(tab.witness.owesSeed()).toBe(false);
    expect(tab.hear(tab.house.shuffle()).audit()).toMatchObject({ ...CLEAN, seed });
  });

  test("is owed a seed from the pledge until the seed is accepted, and gets it from a witness that only delivers", () => {
    const tab = new Tab();
    const { house } = tab;
    const delivering = new Witness("main", new WitnessStorage(tab.store), null);
    const committed = house.commit();
    expect(delivering.see(house.snapshot() as ServerMessage)).toEqual([]);
    expect(delivering.owesSeed()).toBe(false);
    house.answer(tab.see(committed)[0] as ClientMessage);
    expect([tab.witness.owesSeed(), delivering.owesSeed()]).toEqual([true, true]);
    const [seed] = delivering.see(house.closePledges() as ServerMessage);
    expect(delivering.owesSeed()).toBe(true);
    delivering.see(house.answer(seed as ClientMessage) as ServerMessage);
    expect(delivering.owesSeed()).toBe(false);
    expect(tab.hear(house.shuffle()).audit()).toMatchObject(PROVED);
  });

  test("is said to have credited only the payouts whose balances were seen", () => {
    const tab = new Tab().shuffle().play();
    const { house } = tab;
    tab.hear(house.open(), house.bet(STAKES));
    house.settle();
    expect(tab.reload().audit()).toMatchObject({ ...CLEAN, rounds_bet: [1, 2], rounds_uncredited: [2] });
  });

  test("gets the accepted seed from a second tab when the first has closed", () => {
    const first = new Tab();
    const second = first.reload();
    const { house } = first;
    const committed = house.commit();
    const [one, two] = [first, second].map((tab) => tab.see(committed)[0] as ClientMessage);
    first.hear(house.answer(one as ClientMessage));
    second.hear(house.answer(two as ClientMessage));
    expect(second.hear(house.closePledges()).hear(house.shuffle()).audit()).toMatchObject(PROVED);
  });

  test("may be heard late by a tab that was asleep", () => {
    const awake = new Tab();
    const asleep = awake.reload();
    const { house } = awake;
    const frames: Frame[] = [];
    for (const step of [house.commit, house.closePledges, house.shuffle, house.open]) {
      frames.push(step.call(house));
      awake.hear(frames.at(-1) as Frame);
    }
    frames.push(house.bet({ tie: 100 }), house.bet(STAKES), ...house.cards(), ...house.settle());
    awake.hear(...frames.slice(4));
    expect(asleep.see(...frames)).toEqual([]);
    expect(asleep.audit()).toMatchObject(PROVED);
  });

  test("takes one pledge from an account on two devices", () => {
    const phone = new Tab();
    const laptop = new Tab(phone.house);
    const { house } = phone;
    for (const step of [house.commit, house.closePledges, house.shuffle]) {
      const frame = step.call(house);
      for (const device of [phone, laptop]) device.hear(frame);
    }
    expect(types(laptop.sent)).toEqual(["pledge"]);
    expect([phone.audit(), laptop.audit()]).toMatchObject([
      PROVED,
      { ...CLEAN, seed: "elsewhere", unsteered: false },
    ]);
  });

  test("gets a new seed from the next player on the same device", () => {
    const ann = new Tab();
    const { house } = ann;
    const bo = ann.hear(house.commit()).reload("bo");
    bo.hear(house.closePledges()).hear(house.shuffle());
    expect([new Set(house.pledges.values()).size, house.seeds.size]).toEqual([2, 1]);
    // The server takes a seed only from the account that pledged it, so Ann's stays here.
    expect(bo.audit()).toMatchObject({ ...CLEAN, seed: "in", unsteered: false });
  });

  test.each([
    ["a reconnect shows a later revision", (tab: Tab) => tab.hear(tab.house.snapshot()), []],
    [
      "the database failed",
      (tab: Tab) =>
        tab.hear({ type: "error", for: "bet", code: "unavailable", round: "round-1", revision: 2 }),
      ["stake_differs"],
    ],
    ["only the balance's version shows it", () => {}, ["stake_differs"]],
  ])("may settle a bet whose answer was lost, when %s", (_, hint, cautions) => {
    const tab = new Tab().shuffle();
    const { house } = tab;
    tab.hear(house.open(), house.bet(STAKES));
    house.bet({ tie: 500 });
    hint(tab);
    expect(tab.hear(...house.cards(), ...house.settle()).audit()).toMatchObject({ failures: [], cautions });
  });

  test("may settle a bet that another device cleared after this one left", () => {
    const tab = new Tab().shuffle();
    const { house } = tab;
    tab.hear(house.open(), house.bet(STAKES));
    house.bet({});
    house.settle();
    expect(tab.audit()).toMatchObject({ failures: [], cautions: ["stake_differs"], rounds_bet: [] });
  });

  test("may lose rounds, or the whole shuffle, in a restore", () => {
    const tab = new Tab().shuffle().play().play();
    const { house } = tab;
    tab.hear(house.reveal());
    const restored = (file: SealedFile) => Object.assign(file, { ended: "restored" });
    const lost = { failures: [], cautions: ["lost_in_restore"] };
    house.rounds.pop();
    expect(tab.audit(restored)).toMatchObject({ ...lost, rounds_seen: [1] });
    house.rounds.pop();
    house.seeds.clear();
    house.shuffle();
    expect(tab.audit(restored)).toMatchObject({ ...lost, unsteered: false, saw_seal: false });
    const report = audit(house.file(restored), { shoe: null, shoeRecords: tab.storage.all() }, () => {});
    expect(report).toMatchObject({
      witness: { seed: "restored" },
      notes: [{ code: "early_end" }, { code: "seeds_missing_in_restore" }],
    });
  });

  test("may have a new key between shoes, which is told once", () => {
    const tab = new Tab();
    const fresh = { ...tab.house.snapshot(), public_key: OTHER };
    expect(tab.hear(fresh, fresh).told).toEqual(["new_key"]);
  });
});

describe("a dishonest house", () => {
  const dealing = () => {
    const tab = new Tab().shuffle().play();
    return tab.hear(tab.house.open(), tab.house.bet(STAKES));
  };

  test.each([
    ["card", "XX", "broken_seal"],
    ["next", OTHER, "broken_seal"],
    ["hand", "banker", "misdealt"],
    ["total", 10, "misdealt"],
    ["index", 6, "misdealt"],
    ["round", "another", "misdealt"],
  ])("is caught changing a card's %s", (field, value, code) => {
    const tab = dealing();
    expect(tab.hear({ ...(tab.house.cards()[0] as Frame), [field]: value }).failures).toContain(code);
  });

  test("is caught swapping a card inside a snapshot", () => {
    const tab = dealing();
    tab.house.cards();
    const snapshot = structuredClone(tab.house.snapshot());
    snapshot.cards[2].card = snapshot.cards[2].card === "AS" ? "AH" : "AS";
    expect(tab.hear(snapshot).failures).toContain("broken_seal");
  });

  test("gets no mark for a card whose predecessor it skipped", () => {
    const tab = dealing();
    expect(tab.hear(tab.house.cards()[1] as Frame).witness.current?.unchecked).toBe(true);
  });

  test.each([
    ["public_key", OTHER],
    ["commitment", OTHER],
    ["pledges_hash", OTHER],
    ["mix", OTHER],
    ["shoe_seal", OTHER],
    ["seal", OTHER],
    ["round", "called-off"],
    ["rules", { ...RULES, tie_pays: 9 }],
  ])("is caught changing the %s after a reload", (field, value) => {
    const tab = dealing().reload();
    expect(tab.hear({ ...tab.house.snapshot(), [field]: value }).reload().failures).toContain("changed");
  });

  test("is caught skipping cards between rounds, or after the burn", () => {
    for (const tab of [new Tab().shuffle(), new Tab().shuffle().play()]) {
      expect(tab.hear({ ...tab.house.open(), seal: OTHER }).failures).toEqual(["changed"]);
    }
  });

  test("is caught burning too few cards", () => {
    const tab = new Tab();
    const shuffled = tab.hear(tab.house.commit()).house.shuffle();
    expect(tab.hear({ ...shuffled, burn: shuffled.burn.slice(0, -1) }).failures).toEqual(["misdealt"]);
  });

  test("is caught revealing another seed", () => {
    const tab = new Tab().shuffle();
    expect(tab.hear({ ...tab.house.reveal(), server_seed: OTHER }).failures).toEqual(["wrong_reveal"]);
  });

  const settling: [string, (settled: Frame, payout: Frame) => void][] = [
    [
      "misdealt",
      (settled) => Object.assign(settled, { winner: settled.winner === "tie" ? "player" : "tie" }),
    ],
    [
      "misdealt",
      ({ result }) => Object.assign(result, { winner: result.winner === "tie" ? "player" : "tie" }),
    ],
    ["mispaid", (_, payout) => payout.bets[1].commission++],
    ["wrong_balance", (_, payout) => payout.balance--],
    ["stake_changed", (_, payout) => payout.bets.pop()],
  ];
  test.each(settling)("is caught at the settlement: %s", (code, cheat) => {
    const tab = dealing();
    tab.hear(...tab.house.cards());
    const [settled, payout] = tab.house.settle() as [Frame, Frame];
    cheat(settled, payout);
    expect(tab.hear(settled, payout).failures).toContain(code);
  });

  test("is caught showing an earlier round's cards again", () => {
    const tab = new Tab().shuffle();
    const { house } = tab;
    tab.hear(house.open());
    const earlier = [...house.cards(), ...house.settle()];
    expect(tab.hear(...earlier, house.open()).failures).toEqual([]);
    expect(tab.hear(...earlier).failures).toEqual(["misdealt"]);
  });

  test("is caught redrawing a result on the roads", () => {
    const tab = new Tab().shuffle().play();
    const snapshot = tab.house.snapshot();
    snapshot.results[0].winner = snapshot.results[0].winner === "tie" ? "player" : "tie";
    expect(tab.hear(snapshot).failures).toContain("changed");
  });

  test.each(["a snapshot", "an event"])("is caught dealing from no shoe, in %s", (how) => {
    const tab = new Tab().shuffle();
    const opened = tab.house.open();
    const snapshot = { ...tab.house.snapshot(), shoe: null };
    if (how === "a snapshot") tab.hear(snapshot);
    else tab.hear({ ...snapshot, round: null }, opened);
    expect(tab.storage.read(opened.round)?.failures[0]).toMatchObject({ code: "misdealt", field: "shoe" });
  });

  const callingOff: [string, (house: House, accepted: Frame) => Frame][] = [
    ["a late acceptance", (_, accepted) => accepted],
    ["a snapshot", (house) => house.snapshot()],
    ["an error", (_, { round }) => ({ type: "error", for: "bet", code: "unavailable", round, revision: 2 })],
  ];
  test.each(callingOff)("is doubted for a bet called off after the cards, by %s", (_, excuse) => {
    const tab = dealing();
    const { house } = tab;
    tab.hear(...house.cards());
    tab.hear(excuse(house, house.bet({})), ...house.settle());
    expect(tab.audit().cautions).toEqual(["stake_differs"]);
  });

  test("is held to stakes that only a snapshot confirmed", () => {
    const tab = new Tab().shuffle();
    const { house } = tab;
    tab.hear(house.open());
    house.bet(STAKES);
    tab.hear(house.snapshot(), ...house.cards(), house.settle()[0] as Frame);
    expect(tab.audit((file) => file.rounds[0]?.bets.splice(0)).failures).toEqual(["stake_changed"]);
  });

  test("gets no seed from one tab after making another forget that it was sent", () => {
    const quiet = new Tab();
    const { house } = quiet;
    const flooded = quiet.hear(house.commit()).reload();
    expect(types(flooded.hear(house.closePledges()).sent)).toEqual(["seed"]);
    for (let shoe = 0; shoe < MAX_SHOES_KEPT; shoe++) flooded.see(new House(`flood-${shoe}`).commit());
    house.pledges.set("the house", OTHER);
    expect(quiet.see(house.closePledges())).toEqual([]);
  });

  test("is caught forgetting a bet altogether", () => {
    const tab = dealing();
    tab.hear(...tab.house.cards(), tab.house.settle()[0] as Frame);
    expect(tab.audit((file) => file.rounds[1]?.bets.splice(0)).failures).toEqual(["stake_changed"]);
  });

  test.each([false, true])(
    "gets no pledge and no seed by faking a restart (after a reload: %s)",
    (reload) => {
      let tab = new Tab();
      const { house } = tab;
      tab.hear(house.commit()).hear(house.closePledges());
      if (reload) tab = tab.reload();
      house.pledges.set("the house", OTHER);
      expect(tab.see(house.commit(), house.closePledges())).toEqual([]);
      expect(tab.failures).toEqual(["pledge_asked_again", "changed"]);
    },
  );

  test("gets no pledge by passing a snapshot off as an old one", () => {
    const tab = new Tab();
    tab.hear(tab.house.commit());
    const old: Frame = { ...tab.house.snapshot(), now: 99 };
    old.you.pledge = null;
    expect(tab.hear(tab.house.closePledges()).see(old)).toEqual([]);
    expect(tab.told).toEqual(["pledge_refused_again"]);
  });

  test("gets another seed for another shoe", () => {
    const tab = new Tab().shuffle();
    tab.house = new House("shoe-2");
    const seeds = tab.shuffle().sent.flatMap((message) => (message.type === "seed" ? message.seed : []));
    expect(new Set(seeds).size).toBe(2);
  });

  test("gets no seed before the pledges have closed", () => {
    const tab = new Tab();
    expect(types(tab.hear(tab.house.commit(), tab.house.snapshot()).hear(tab.house.shuffle()).sent)).toEqual([
      "pledge",
    ]);
  });

  test("is caught dropping a seed that it accepted, and doubted for one that it ignored", () => {
    const [answered, ignored] = [new Tab(), new Tab()];
    answered.hear(answered.house.commit()).hear(answered.house.closePledges()).house.seeds.clear();
    ignored.hear(ignored.house.commit()).see(ignored.house.closePledges());
    expect(answered.hear(answered.house.shuffle()).audit()).toMatchObject({
      failures: ["seed_dropped"],
      cautions: [],
    });
    expect(ignored.hear(ignored.house.shuffle()).audit()).toMatchObject({
      cautions: ["seed_missing"],
      unsteered: false,
    });
  });

  const rewriting: [string, (file: SealedFile) => void, string][] = [
    ["a bet dropped", (file) => file.rounds[0]?.bets.pop(), "rewritten"],
    ["a round dropped", (file) => file.rounds.pop(), "round_dropped"],
    ["a round renamed", (file) => Object.assign(file.rounds[0] ?? {}, { id: "x" }), "rewritten"],
    ["a pledge added", (file) => file.pledges.push("f".repeat(64)), "rewritten"],
    ["other rules", (file) => Object.assign(file.rules, { cut_card: 20 }), "rewritten"],
    ["another ending", (file) => Object.assign(file, { ended: "idle" }), "rewritten"],
    ["another table", (file) => Object.assign(file, { table: "side" }), "rewritten"],
  ];
  test.each(rewriting)("is caught by a sound, signed file with %s", (_, change, code) => {
    const tab = new Tab().shuffle().play().play();
    expect(tab.hear(tab.house.reveal()).reload().audit(change).failures).toEqual([code]);
  });

  test("cannot pass off another order as a restore once a round is in the file", () => {
    const tab = new Tab().shuffle().play();
    const { house } = tab;
    house.seeds.clear();
    house.rounds = [];
    house.shuffle();
    house.open();
    house.settle();
    expect(tab.audit((file) => Object.assign(file, { ended: "restored" })).failures).toContain("rewritten");
  });
});

describe("storage", () => {
  test("has the seed before the pledge leaves, and the list's hash before the seed does", () => {
    const tab = new Tab();
    const stored = () => new WitnessStorage(tab.store).read(tab.house.shoe);
    const [pledge] = tab.see(tab.house.commit());
    expect(Object.keys(stored()?.seeds ?? {})).toEqual([pledge?.type === "pledge" && pledge.pledge]);
    const closed = tab.house.closePledges();
    expect(types(tab.see(closed))).toEqual(["seed"]);
    expect(stored()?.facts.pledges_hash).toBe(closed.pledges_hash);
  });

  test.each([null, new MemoryStore(0)])(
    "that is missing or full stops the pledge, but not the checks",
    (store) => {
      const tab = new Tab(new House(), store).shuffle().play();
      expect([tab.sent, tab.witness.stored]).toEqual([[], false]);
      expect(tab.audit()).toMatchObject({ ...CLEAN, rounds_bet: [1] });
      expect(tab.hear({ ...tab.house.open(), seal: OTHER }).failures).toEqual(["changed"]);
    },
  );

  test("that fills after the pledge keeps the seed back", () => {
    const store = new MemoryStore();
    const tab = new Tab(new House(), store);
    tab.hear(tab.house.commit());
    store.room = 0;
    expect(tab.see(tab.house.closePledges())).toEqual([]);
  });

  test("that is damaged is started again", () => {
    const store = new MemoryStore();
    const tab = new Tab(new House(), store).shuffle();
    for (const key of store.items.keys()) if (key.includes("shoe")) store.items.set(key, '{"facts":');
    expect(tab.reload().play().audit()).toMatchObject({ ...CLEAN, rounds_seen: [1] });
  });

  test.each([Number.POSITIVE_INFINITY, 8000])(
    "of %d characters forgets old shoes, and keeps evidence",
    (room) => {
      const store = new MemoryStore(room);
      const tab = new Tab(new House("cheated"), store).shuffle();
      tab.hear({ ...tab.house.open(), seal: OTHER });
      for (let shoe = 0; shoe < MAX_SHOES_KEPT + 5; shoe++) {
        tab.house = new House(`shoe-${shoe}`);
        expect(tab.shuffle().house.seeds.size).toBe(1);
      }
      const kept = new WitnessStorage(store).all().map(({ shoe }) => shoe);
      expect(kept.length).toBeLessThanOrEqual(MAX_SHOES_KEPT);
      expect([kept[0], kept.at(-1)]).toEqual(["cheated", tab.house.shoe]);
    },
  );
});

describe("at a table of real cards", () => {
  const rules = { ...RULES, shoe: "real" };
  const opened = { type: "betting_opened", shoe: "real", number: 1, seal: null } as const;
  const dealt = { type: "card", index: 0, hand: "player", next: null } as const;

  test("corrections and voids raise nothing, and nothing is pledged", () => {
    const tab = new Tab();
    const shoe = { shoe: "real", shoe_number: 1, commitment: null, rules };
    const cards = [{ ...dealt, round: "second", card: "3C" }];
    tab.see(
      { type: "shoe_committed", ...shoe },
      { ...opened, round: "first" },
      { ...dealt, round: "first", card: "AC" },
      { type: "round_voided", round: "first", reason: "Misdeal" },
      { ...opened, round: "second" },
      { ...dealt, round: "second", card: "2C" },
      { ...tab.house.snapshot("ann"), ...shoe, round: "second", number: 1, cards },
      { type: "shoe_revealed", shoe: "real", server_seed: null, ended: "closed" },
    );
    expect(tab.storage.read("real")).toMatchObject({ failures: [], cautions: [], closed: true });
    expect(tab.sent).toEqual([]);
  });

  test("a sealed shoe that is later called real fails", () => {
    const tab = new Tab().shuffle();
    const snapshot = tab.house.snapshot("ann");
    tab.see({ ...snapshot, rules, commitment: null });
    expect(tab.witness.currentRecord()?.failures).toMatchObject([{ code: "changed", field: "rules" }]);
    expect(tab.witness.current?.kind).toBe("sealed");
  });
});
