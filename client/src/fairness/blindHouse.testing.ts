/** This file gives tests an honest house with one blind shoe. */
import { utf8ToBytes } from "@noble/hashes/utils.js";
import type { ClientMessage } from "../protocol/socket";
import { deal, nextHand, total, winnerOf } from "./coup";
import { drawCards, fullShoe, hashBets, roundSeedOf, without } from "./draw";
import { digest, hashPledges } from "./hashes";
import { type Frame, PUBLIC_KEY, RULES, signed } from "./house.testing";
import { settle } from "./pays";
import type { BlindFile, BlindRound } from "./verifier/form";

export const BLIND_RULES = { ...RULES, shoe: "blind" };
export const WINDOW_MS = 15_000;

export class BlindHouse {
  readonly shoe = "shoe-1";
  readonly serverSeed = digest("server seed");
  readonly rounds: BlindRound[] = [];
  now = 0;
  seq = 0;
  /** `pledges` and `seeds` are keyed by player. */
  pledges = new Map<string, string>();
  seeds = new Map<string, string>();
  private stakes: Record<string, number> = {};
  private left = fullShoe(RULES.decks);
  private phase = "waiting";
  // biome-ignore lint/suspicious/noExplicitAny: this holds the fields of several messages
  private known: Record<string, any> = { round: null, number: null, seal: null, cards: [] };

  snapshot(): Frame {
    const { seq, now, shoe, phase, stakes } = this;
    const round_pledge = this.pledges.get("ann") ?? null;
    return structuredClone({
      ...{ type: "snapshot", seq, now, shoe, phase, shoe_number: 1, previous_shoe: null, ...this.known },
      ...{ public_key: PUBLIC_KEY, rules: BLIND_RULES, commitment: digest(this.serverSeed), mix: null },
      results: this.rounds.map(({ id, winner }) => ({ round: id, winner })),
      you: { player: { id: "ann" }, stakes, revision: 0, round_pledge, asked_deal: false },
    }) as Frame;
  }

  /** `open` opens the next round, or starts the open one's window again. */
  open(): Frame {
    const number = this.rounds.length + 1;
    if (this.known.number !== number) {
      Object.assign(this, { pledges: new Map(), seeds: new Map(), stakes: {} });
      this.known = { cards: [] };
    }
    const seal = digest(roundSeedOf(this.serverSeed, number));
    const opening = { shoe: this.shoe, round: `round-${number}`, number, seal, left: this.left };
    return this.announce("betting", "betting_opened", { ...opening, closes_at: this.now + WINDOW_MS });
  }

  bet(): Frame {
    this.stakes = { banker: 1000 };
    return { type: "bet_accepted", round: this.known.round, revision: 1, stakes: this.stakes };
  }

  answer(message: ClientMessage, player = "ann"): Frame {
    const { round } = this.known;
    const refuse = (code: string): Frame => ({ type: "error", for: message.type, code, round });
    if (message.type === "round_pledge") {
      const { pledge } = message;
      if (this.phase !== "betting") return refuse("wrong_phase");
      if (pledge === null) this.pledges.delete(player);
      else if ((this.pledges.get(player) ?? pledge) !== pledge) return refuse("already_pledged");
      else this.pledges.set(player, pledge);
      return { type: "round_pledge_accepted", round, pledge };
    }
    if (message.type !== "round_seed") return { type: "pong", now: this.now };
    if (this.phase !== "drawing") return refuse("wrong_phase");
    if (this.pledges.get(player) !== digest(message.seed)) return refuse("no_such_pledge");
    this.seeds.set(player, message.seed);
    return { type: "round_seed_accepted", round };
  }

  lock(): Frame {
    const { round, seal } = this.known;
    const bets = Object.entries(this.stakes).map(([spot, stake]) => ({ player_id: "ann", spot, stake }));
    const round_pledges_hash = hashPledges(seal, [...this.pledges.values()]);
    return this.announce("drawing", "betting_closed", {
      round,
      bets_hash: hashBets(bets),
      round_pledges_hash,
    });
  }

  /** `deal` returns the round's cards, its result and its draw. */
  deal(): Frame[] {
    const { round, number, seal, bets_hash, round_pledges_hash } = this.known;
    const player_seeds = [...this.seeds.values()].sort();
    const missing = [...this.pledges].flatMap(([player, pledge]) => (this.seeds.has(player) ? [] : pledge));
    const round_seed = roundSeedOf(this.serverSeed, number);
    const drawn = drawCards(round_seed, player_seeds, this.left);
    const cards = drawn.map((card, index): Frame => {
      const hand = nextHand(deal(drawn.slice(0, index))) ?? "player";
      const sum = total(deal(drawn.slice(0, index + 1))[hand]);
      return { type: "card", seq: ++this.seq, round, index, hand, card, next: null, total: sum };
    });
    const coup = deal(drawn);
    const winner = winnerOf(coup);
    const bets = Object.entries(this.stakes)
      .flatMap(([spot, stake]) => settle(spot, stake, coup, RULES) ?? [])
      .map((bet) => ({ ...bet, player_id: "ann" }));
    const proof = { bets_hash, round_pledges_hash, player_seeds, missing: missing.sort() };
    this.rounds.push({ id: round, number, seal, ...proof, ...coup, winner, settled_at: 1, bets });
    this.left = without(this.left, drawn);
    this.known.cards = cards;
    const settled = this.announce("result", "round_settled", { round, winner, result: { round, winner } });
    return structuredClone([...cards, settled, { type: "draw", round, round_seed, player_seeds, missing }]);
  }

  file(change: (file: BlindFile) => void = () => {}): Uint8Array {
    const file = structuredClone({
      ...{ format: "baccarat-audit/2", shoe: this.shoe, table: "main", number: 1, rules: BLIND_RULES },
      ...{ commitment: digest(this.serverSeed), server_seed: this.serverSeed },
      ...{ ended: "requested", rounds: this.rounds },
    });
    change(file as unknown as BlindFile);
    return utf8ToBytes(JSON.stringify(signed(file)));
  }

  private announce(phase: string, type: Frame["type"], fields: object): Frame {
    this.phase = phase;
    Object.assign(this.known, fields);
    return structuredClone({ type, seq: ++this.seq, now: this.now, ...fields });
  }
}
