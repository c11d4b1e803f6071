import { describe, expect, test } from "vitest";
import type { ClientMessage, ServerMessage } from "../../protocol/socket";
import { BLIND_RULES, BlindHouse, WINDOW_MS } from "../blindHouse.testing";
import { hashBets, hashRoundPledges, without } from "../draw";
import { digest } from "../hashes";
import { type Frame, MemoryStore, RULES } from "../house.testing";
import { proofOf } from "../proof";
import type { ShoeRecord } from "../shoeRecord";
import { audit } from "../verifier/audit";
import type { BlindFile } from "../verifier/form";
import { BlindWitness } from "./blind";
import { WitnessStorage } from "./storage";
import { Witness } from "./witness";

const OTHER = digest("something else");
let draws = 0;

/** A `Tab` is one page. Tabs and reloads of one browser share their storage. */
class Tab {
  readonly storage: WitnessStorage;
  readonly witness: Witness;
  readonly sent: ClientMessage[] = [];
  visible = true;

  constructor(
    readonly house = new BlindHouse(),
    readonly store = new MemoryStore(),
    atTable = true,
  ) {
    this.storage = new WitnessStorage(store, () => ++draws);
    const page = { visible: () => this.visible, now: () => house.now };
    this.witness = atTable
      ? new Witness("main", this.storage, () => digest(`seed ${++draws}`), page)
      : new Witness("main", this.storage, null);
    this.witness.widen(BlindWitness);
    this.hear(house.snapshot());
  }

  get blind() {
    return this.witness.blind as BlindWitness;
  }

  /** `see` takes the frames in, and leaves the replies unanswered. */
  see(...frames: Frame[]): ClientMessage[] {
    const replies = frames.flatMap((frame) => this.witness.see(frame as ServerMessage));
    this.sent.push(...replies);
    return replies;
  }

  hear(...frames: Frame[]): this {
    for (const frame of frames) for (const reply of this.see(frame)) this.hear(this.house.answer(reply));
    return this;
  }

  look(): this {
    const replies = this.blind.offer();
    this.sent.push(...replies);
    return this.hear(...replies.map((reply) => this.house.answer(reply)));
  }

  bet(): this {
    return this.hear(this.house.open(), this.house.bet());
  }

  pledge(): this {
    this.bet().house.now += WINDOW_MS - 2000;
    return this.look();
  }

  finish(): this {
    return this.hear(this.house.lock()).hear(...this.house.deal());
  }

  reload(): Tab {
    return new Tab(this.house, this.store);
  }

  get record() {
    return this.storage.read(this.house.shoe) as ShoeRecord;
  }

  get types() {
    return this.sent.map(({ type }) => type);
  }

  get failures() {
    return this.record.failures.map(({ code, field }) => `${code} ${field}`);
  }

  proof(round = 1) {
    expect([this.failures, this.record.cautions]).toEqual([[], []]);
    return proofOf(this.record, round);
  }

  audit(change?: (file: BlindFile) => void) {
    const outcome = audit(this.house.file(change), { shoe: "shoe-1", shoeRecords: [this.record] }, () => {});
    if (outcome.kind !== "report" || !outcome.witness) throw new Error("no report");
    const { cautions, proofs } = outcome.witness;
    const failures = outcome.failures.map(({ code, field }) => `${code} ${field}`);
    return { failures, cautions: cautions.map(({ code }) => code), proofs };
  }
}

const PROVED = { kind: "proved" };

describe("a pledge", () => {
  test("waits for a stake, the last two seconds and a socket that answers", () => {
    const tab = new Tab().bet();
    expect(tab.blind.nextLookMs()).toBe(WINDOW_MS - 2000);
    tab.house.now += WINDOW_MS - 2001;
    expect(tab.blind.offer()).toEqual([]);
    tab.house.now += 1;
    expect([tab.blind.offer(), tab.blind.offer()]).toEqual([[{ type: "ping" }], []]);
    expect(tab.hear({ type: "pong" }).types).toEqual(["round_pledge"]);

    tab.finish().hear(tab.house.open()).house.now += WINDOW_MS - 1000;
    expect(tab.hear({ type: "pong" }).types).toEqual(["round_pledge", "round_seed"]);
  });

  test.each(["accepted", "refused"])("holds a request for the deal until it is %s", (answer) => {
    const tab = new Tab().bet();
    tab.blind.askDeal(true);
    const [pledge] = tab.blind.offer();
    expect([pledge?.type, tab.blind.holdsDeal(true)]).toEqual(["round_pledge", true]);
    const full: Frame = { type: "error", for: "round_pledge", code: "pledges_full", round: "round-1" };
    tab.house.answer({ type: "round_pledge", round: "round-1", pledge: digest(OTHER) }, "bo");
    tab.house.seeds.set("bo", OTHER);
    tab.hear(answer === "refused" ? full : tab.house.answer(pledge as ClientMessage));
    expect(tab.blind.holdsDeal(true)).toBe(false);
    expect(tab.finish().proof()).toEqual(
      answer === "refused" ? { kind: "unseeded", why: "left_out" } : PROVED,
    );
  });

  test("is made in the last turn alone, where players bet in turns", () => {
    const turn = (id: string): Frame => {
      return {
        type: "leaderboard",
        round: "round-1",
        betting: "turns",
        order: ["ann", "bo"],
        turn: { player: { id } },
      };
    };
    const tab = new Tab().bet().hear(turn("ann"));
    tab.blind.askDeal(true);
    expect([tab.look().types, tab.blind.holdsDeal(true)]).toEqual([[], false]);
    expect(tab.hear(turn("bo")).finish().proof()).toEqual(PROVED);
  });

  test("is sent again after an error that leaves it open", () => {
    const tab = new Tab().bet();
    tab.blind.askDeal(true);
    const first = tab.blind.offer();
    tab.see({ type: "error", for: "round_pledge", code: "unavailable", round: "round-1" });
    expect([tab.blind.holdsDeal(true), tab.witness.offerAgain()]).toEqual([true, first]);
  });

  test("is withdrawn when the page is hidden, and a new seed takes its place", () => {
    const tab = new Tab().pledge();
    const first = tab.house.pledges.get("ann");
    tab.visible = false;
    expect([tab.look().house.pledges.size, tab.witness.owesSeed()]).toEqual([0, false]);
    tab.visible = true;
    expect(tab.look().finish().proof()).toEqual(PROVED);
    expect(tab.house.pledges.get("ann")).not.toBe(first);
    expect(tab.types.filter((type) => type === "round_seed")).toHaveLength(1);
  });

  test("whose withdrawal missed the lock still gets its seed", () => {
    const tab = new Tab().pledge();
    const lock = tab.house.lock();
    tab.visible = false;
    expect(
      tab
        .look()
        .hear(lock)
        .hear(...tab.house.deal())
        .proof(),
    ).toEqual(PROVED);
  });

  test("is not made by a hidden page, or without storage", () => {
    const hidden = new Tab();
    hidden.visible = false;
    expect(hidden.pledge().finish().proof()).toEqual({ kind: "unseeded", why: "away" });
    expect([hidden.types, new Tab(new BlindHouse(), new MemoryStore(0)).pledge().finish().types]).toEqual([
      [],
      [],
    ]);
  });
});

describe("an honest house", () => {
  test("is told apart in each kind of round, at the table and in its file", () => {
    const tab = new Tab().pledge().finish().pledge();
    tab.house.pledges.set("bo", OTHER);
    tab.finish().bet().finish().hear(tab.house.open()).finish();
    const kinds = [
      PROVED,
      { kind: "missing", missing: 1 },
      { kind: "unseeded", why: "away" },
      { kind: "watched" },
    ];
    expect([1, 2, 3, 4].map((round) => tab.proof(round))).toEqual(kinds);
    expect(tab.audit()).toEqual({ failures: [], cautions: [], proofs: kinds });
  });

  test("raises nothing, wherever the page reloads and whatever is announced twice", () => {
    let tab = new Tab().pledge().reload();
    const { house } = tab;
    tab.hear(house.open());
    house.lock();
    tab = tab.reload().hear(house.lock()).reload();
    tab.hear(...house.deal());
    expect([tab.reload().proof(), tab.audit().failures]).toEqual([PROVED, []]);
  });

  test("gets one pledge from two tabs, and its seed from either", () => {
    const first = new Tab().pledge();
    const second = first.reload().look();
    expect([second.finish().types, second.proof(), first.proof()]).toEqual([["round_seed"], PROVED, PROVED]);
  });

  test("gets a new pledge from the tab that comes into view", () => {
    const first = new Tab().pledge();
    const second = first.reload();
    first.visible = false;
    first.look();
    expect(second.look().finish().proof()).toEqual(PROVED);
  });

  test.each([
    ["open", "round_pledge"],
    ["locked", "round_seed"],
  ])("is left no missing seed by a player who follows a link while the round is %s", (step, sent) => {
    const { house, store } = new Tab().pledge();
    if (step === "locked") house.lock();
    const delivery = new Tab(house, store, false);
    expect([delivery.types, delivery.witness.owesSeed()]).toEqual([[sent], false]);
    expect(house.pledges.size).toBe(house.seeds.size);
  });

  test("is not accused by a phone that slept through its seed and some rounds", () => {
    const { house, store } = new Tab().pledge();
    for (const _ of [1, 2, 3]) [house.lock(), house.deal(), house.open()];
    const tab = new Tab(house, store).pledge().finish();
    expect([tab.types.at(-1), tab.proof(1), tab.proof(4)]).toEqual([
      "round_seed",
      { kind: "unseeded", why: "lost" },
      PROVED,
    ]);
    expect(tab.audit()).toMatchObject({ failures: [], cautions: [] });
  });

  test("may show an opening late, which gets no pledge", () => {
    const tab = new Tab().bet();
    const late = tab.house.snapshot();
    tab.hear(tab.house.lock()).house.now += WINDOW_MS - 1000;
    expect([tab.see(late), tab.failures, tab.witness.isLocked("shoe-1", 1)]).toEqual([[], [], true]);
  });

  test("whose draw was never shown is proved by its file", () => {
    const tab = new Tab().pledge();
    tab.hear(tab.house.lock()).hear(...tab.house.deal().slice(0, -1));
    expect([tab.proof(), tab.blind.undrawn(tab.record)]).toEqual([{ kind: "pending" }, ["round-1"]]);
    expect(tab.audit().proofs).toEqual([PROVED]);
  });

  test.each([
    [false, []],
    [true, ["seed_voided"]],
  ])("may void a round in a restore, with a warning if the seed was sent: %s", (locked, cautions) => {
    const tab = new Tab().pledge().finish().pledge();
    if (locked) tab.hear(tab.house.lock());
    expect(tab.audit((file) => Object.assign(file, { ended: "restored" }))).toMatchObject({
      failures: [],
      cautions,
    });
    expect(tab.audit().failures).toEqual(["round_dropped null"]);
  });
});

describe("a dishonest house", () => {
  test.each(["bets_hash", "round_pledges_hash"])(
    "gets no seed under a second lock with another %s",
    (field) => {
      const tab = new Tab().pledge();
      tab.see(tab.house.lock());
      const again = tab.reload();
      expect(again.see({ ...tab.house.lock(), [field]: OTHER })).toEqual([]);
      expect(again.failures).toEqual([`changed ${field}`]);
    },
  );

  test("gets no seed under a lock without its hashes, or by asking for a shuffle", () => {
    const bare = new Tab().pledge();
    expect(bare.see({ ...bare.house.lock(), bets_hash: undefined })).toEqual([]);
    expect(bare.failures).toEqual(["misdealt bets_hash"]);
    const tab = new Tab().pledge();
    expect(tab.see({ type: "pledges_closed", shoe: "shoe-1", pledges_hash: OTHER })).toEqual([]);
    expect(tab.see({ ...tab.house.snapshot(), rules: RULES, pledges_hash: OTHER })).toEqual([]);
    expect(tab.failures).toEqual(["misdealt type", "changed rules"]);
  });

  test.each(["event", "snapshot"])("opens a round again after its lock, by %s", (how) => {
    const tab = new Tab().pledge();
    tab.hear(tab.house.lock());
    const opening = tab.house.open();
    const after = how === "event" ? tab.hear(opening) : tab.reload();
    expect(after.failures).toEqual(["reopened null"]);
    expect(after.blind.offer()).toEqual([]);
  });

  test("gives a left that does not fit the cards seen", () => {
    const change = (rounds: number, unseen: number, left: (left: string, seen: string[]) => string) => {
      const tab = new Tab();
      const { house } = tab;
      for (let round = 0; round < rounds; round++) tab.bet().finish();
      for (let round = 0; round < unseen; round++) [house.open(), house.lock(), house.deal()];
      const opening = house.open();
      tab.hear({ ...opening, left: left(opening.left, house.rounds[0]?.player ?? []) }, house.bet());
      tab.blind.askDeal(true);
      return [tab.failures, tab.blind.offer().length];
    };
    expect(change(1, 2, (left) => left)).toEqual([[], 1]);
    for (const cheat of [
      change(0, 0, (left) => without(left, ["9S"])),
      change(1, 0, (left) => without(left, ["9S"])),
      change(1, 1, () => "8".repeat(52)),
      change(1, 1, (left) => `0${left.slice(1)}`),
      change(1, 0, (left) => `${left}0`),
    ])
      expect(cheat).toEqual([["wrong_left left"], 0]);
  });

  test.each<[string, (draw: Frame, cards: Frame[]) => unknown]>([
    ["wrong_draw seal", (draw) => Object.assign(draw, { round_seed: OTHER })],
    ["wrong_draw round_pledges_hash", (draw) => draw.player_seeds.push(OTHER)],
    ["wrong_draw round_pledges_hash", (draw) => draw.missing.pop()],
    ["wrong_draw player_seeds", (draw) => Object.assign(draw, { missing: [draw.missing.sort().join(":")] })],
    ["wrong_draw missing", (draw) => draw.missing.push(digest(draw.player_seeds[0]))],
    [
      "wrong_draw card_0",
      (_, [first]) =>
        first && Object.assign(first, { card: first.card[0] + (first.card[1] === "S" ? "H" : "S") }),
    ],
    ["seed_dropped player_seeds", (draw) => draw.missing.push(digest(draw.player_seeds.pop()))],
  ])("shows a draw that fails with %s", (failure, change) => {
    const tab = new Tab().pledge();
    tab.house.pledges.set("bo", OTHER).set("cy", digest("cy"));
    const frames = tab.hear(tab.house.lock()).house.deal();
    change(frames.at(-1) as Frame, frames);
    expect(tab.hear(...frames).failures).toContain(failure);
  });

  test("cannot pass a round with no player's seed off as a crowd's", () => {
    const tab = new Tab().bet();
    tab.blind.askDeal(true);
    tab.blind.offer();
    tab.hear({ type: "error", for: "round_pledge", code: "pledges_full", round: "round-1" });
    const refused = { kind: "unseeded", why: "refused" };
    expect(tab.hear(tab.house.lock()).proof()).toEqual(refused);
    expect(tab.hear(...tab.house.deal()).audit().proofs).toEqual([refused]);
  });

  test("cannot lend a later round's proof to one that it deals out of order", () => {
    const house = new BlindHouse();
    const tab = new Tab(house);
    const known = [house.open(), house.bet(), house.lock(), ...house.deal()];
    expect(tab.pledge().finish().blind.lastProof(tab.record)).toMatchObject({ number: 2, proof: PROVED });
    tab.see(...known);
    expect(tab.blind.lastProof(tab.record)).toMatchObject({ number: 1, proof: { kind: "unseeded" } });
  });

  test("files a round that is sound, but is not the one that was locked", () => {
    const tab = new Tab().pledge().finish();
    const edit = (change: (round: BlindFile["rounds"][number]) => void) =>
      tab.audit(({ rounds }) => rounds.forEach(change)).failures;
    const addBet = (round: BlindFile["rounds"][number]) =>
      round.bets.push(...round.bets.map((bet) => ({ ...bet, player_id: "friend" })));
    expect(edit(addBet)).toEqual(["wrong_bets_hash bets_hash"]);
    expect(
      edit((round) => addBet(round) && Object.assign(round, { bets_hash: hashBets(round.bets) })),
    ).toEqual(["rewritten bets_hash"]);
    expect(
      edit((round) => {
        round.missing.push(OTHER);
        round.round_pledges_hash = hashRoundPledges(round.seal, round);
      }),
    ).toContain("rewritten round_pledges_hash");
    expect(
      tab.audit((file) => Object.assign(file, { rules: { ...BLIND_RULES, tie_pays: 9 } })).failures,
    ).toContain("rewritten rules");
  });
});
