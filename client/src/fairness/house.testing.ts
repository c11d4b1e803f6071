/**
 * This file gives tests an honest house with one shoe, as the messages and the file that a browser gets from
 * it.
 */
import { readFileSync } from "node:fs";
import { getPublicKey, sign } from "@noble/ed25519";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { ClientMessage, ServerMessage } from "../protocol/socket";
import { cardCount, deal, nextHand, total, winnerOf } from "./coup";
import { digest, hashPledges, mixSeeds } from "./hashes";
import { settle } from "./pays";
import type { AuditRound, SealedFile } from "./verifier/form";
import type { JsonObject } from "./verifier/json";
import { burnOf, playShoe, shuffle } from "./verifier/shoe";
import { canonical } from "./verifier/signature";
import type { KeyValueStore } from "./witness/storage";

const SIGNING_KEY = hexToBytes(digest("signing key"));
export const PUBLIC_KEY = bytesToHex(getPublicKey(SIGNING_KEY));
export const RULES = {
  decks: 8,
  cut_card: 14,
  variant: "classic",
  commission_bp: 500,
  tie_pays: 8,
  side_bets: [],
};

export function vector(name: string): string {
  return readFileSync(new URL(`../../../tests/vectors/${name}`, import.meta.url), "utf8");
}

export function signed(file: object): JsonObject {
  const { signature: _, ...fields } = { ...file, public_key: PUBLIC_KEY } as JsonObject;
  return { ...fields, signature: bytesToHex(sign(utf8ToBytes(canonical(fields)), SIGNING_KEY)) };
}

/** `MemoryStore` is storage that holds `room` characters. */
export class MemoryStore implements KeyValueStore {
  readonly items = new Map<string, string>();
  constructor(public room = Number.POSITIVE_INFINITY) {}
  get length() {
    return this.items.size;
  }
  key = (place: number) => [...this.items.keys()][place] ?? null;
  getItem = (key: string) => this.items.get(key) ?? null;
  removeItem = (key: string) => void this.items.delete(key);
  setItem(key: string, text: string) {
    const used = [...this.items].reduce((sum, [other, held]) => sum + (other === key ? 0 : held.length), 0);
    if (used + text.length > this.room) throw new DOMException("full", "QuotaExceededError");
    this.items.set(key, text);
  }
}

// biome-ignore lint/suspicious/noExplicitAny: tests bend messages out of their types
export type Frame = Record<string, any> & { type: ServerMessage["type"] };

export class House {
  readonly serverSeed: string;
  readonly commitment: string;
  pledges = new Map<string, string>();
  seeds = new Set<string>();
  rounds: AuditRound[] = [];
  balance = { balance: 100_000, balance_version: 1 };
  private seq = 0;
  private stakes: Record<string, number> = {};
  private known: Record<string, unknown> = {};
  private revision = 0;
  private lastPayout: Frame | null = null;
  private sealed = { cards: [] as string[], seals: [] as string[] };

  constructor(readonly shoe = "shoe-1") {
    this.serverSeed = digest(shoe);
    this.commitment = digest(this.serverSeed);
  }

  snapshot(player: string | null = "ann"): Frame {
    const { revision, stakes, lastPayout: last_payout } = this;
    const pledge = this.pledges.get(player ?? "") ?? null;
    return {
      ...{
        type: "snapshot",
        seq: this.seq,
        now: this.seq,
        public_key: PUBLIC_KEY,
        rules: RULES,
        previous_shoe: null,
      },
      ...{
        shoe: null,
        commitment: null,
        pledges_hash: null,
        mix: null,
        shoe_seal: null,
        burn: [],
        cards: [],
        results: this.rounds.map(({ id, winner }) => ({ round: id, winner })),
      },
      ...{ round: null, number: null, seal: null, ...this.known },
      you: player && { player: { id: player }, pledge, revision, stakes, last_payout, ...this.balance },
    } as Frame;
  }

  commit(): Frame {
    const { shoe, commitment } = this;
    return this.announce("shoe_committed", { shoe, shoe_number: 1, commitment, rules: RULES });
  }

  answer(message: ClientMessage, player = "ann"): Frame {
    const refuse = (code: string): Frame => ({ type: "error", for: message.type, code });
    if (message.type === "pledge") {
      if ((this.pledges.get(player) ?? message.pledge) !== message.pledge) return refuse("already_pledged");
      this.pledges.set(player, message.pledge);
      return { type: "pledge_accepted", shoe: this.shoe };
    }
    if (message.type !== "seed" || this.pledges.get(player) !== digest(message.seed)) {
      return refuse("no_such_pledge");
    }
    this.seeds.add(message.seed);
    return { type: "seed_accepted", shoe: this.shoe };
  }

  closePledges(): Frame {
    const pledges_hash = hashPledges(this.commitment, [...this.pledges.values()]);
    return this.announce("pledges_closed", { shoe: this.shoe, pledges_hash });
  }

  shuffle(): Frame {
    const mix = mixSeeds([...this.seeds]);
    this.sealed = shuffle(this.serverSeed, mix, RULES.decks);
    const { cards, seals } = this.sealed;
    const burn = burnOf(cards).map((card, place) => ({ card, next: seals[place + 1] }));
    this.known.shoe_seal = seals[0];
    return this.announce("shoe_shuffled", { shoe: this.shoe, mix, seal: seals[0], burn });
  }

  open(): Frame {
    this.revision = 0;
    this.known.cards = [];
    const number = this.rounds.length + 1;
    const seal = this.sealed.seals[this.coup.start];
    return this.announce("betting_opened", { shoe: this.shoe, round: `round-${number}`, number, seal });
  }

  /**
   * `bet` sets Ann's whole stake. As on the server, her balance's version grows only when the balance
   * changes.
   */
  bet(stakes: Record<string, number>): Frame {
    const sum = (of: object) => Object.values(of).reduce((all, stake) => all + stake, 0);
    if (sum(stakes) !== sum(this.stakes)) this.move(sum(this.stakes) - sum(stakes));
    this.stakes = stakes;
    return {
      type: "bet_accepted",
      round: this.known.round,
      revision: ++this.revision,
      stakes,
      ...this.balance,
    };
  }

  cards(): Frame[] {
    const { start } = this.coup;
    const { cards, seals } = this.sealed;
    const dealt = cards.slice(start, start + cardCount(this.coup));
    const shown = dealt.map((card, index): Frame => {
      const hand = nextHand(deal(dealt.slice(0, index))) ?? "player";
      const sum = total(deal(dealt.slice(0, index + 1))[hand]);
      const { round } = this.known;
      return {
        type: "card",
        seq: ++this.seq,
        round,
        index,
        hand,
        card,
        next: seals[start + index + 1],
        total: sum,
      };
    });
    this.known.cards = shown;
    return structuredClone(shown);
  }

  settle(): Frame[] {
    const { coup } = this;
    const { round: id, number, seal } = this.known as { round: string; number: number; seal: string };
    const bets = Object.entries(this.stakes).flatMap(
      ([spot, stake]) => settle(spot, stake, coup, RULES) ?? [],
    );
    const filed = bets.map((bet) => ({ ...bet, player_id: "ann" }));
    const [{ player, banker }, winner] = [coup, winnerOf(coup)];
    this.rounds.push({ id, number, seal, player, banker, winner, settled_at: 1, bets: filed });
    this.stakes = {};
    const settled = this.announce("round_settled", { round: id, winner, result: { round: id, winner } });
    if (bets.length === 0) return [settled];
    this.move(bets.reduce((sum, bet) => sum + bet.returned, 0));
    this.lastPayout = { type: "payout", round: id, bets, ...this.balance };
    return [settled, structuredClone(this.lastPayout)];
  }

  reveal(): Frame {
    return this.announce("shoe_revealed", {
      shoe: this.shoe,
      server_seed: this.serverSeed,
      ended: "requested",
    });
  }

  /** `file` returns the signed file, after `change` has altered it. */
  file(change: (file: SealedFile) => void = () => {}): Uint8Array {
    const file = structuredClone({
      ...{ format: "baccarat-audit/1", shoe: this.shoe, table: "main", number: 1, rules: RULES },
      ...{
        commitment: this.commitment,
        server_seed: this.serverSeed,
        ended: "requested",
        rounds: this.rounds,
      },
      ...{ pledges: [...this.pledges.values()].sort(), player_seeds: [...this.seeds].sort() },
      ...{ seal: this.sealed.seals[0] ?? "", burn: burnOf(this.sealed.cards), public_key: "", signature: "" },
    });
    change(file as unknown as SealedFile);
    return utf8ToBytes(JSON.stringify(signed(file)));
  }

  private get coup() {
    return (
      playShoe(this.sealed.cards, RULES.cut_card)[this.rounds.length] ?? { player: [], banker: [], start: 0 }
    );
  }

  private move(amount: number): void {
    this.balance = {
      balance: this.balance.balance + amount,
      balance_version: this.balance.balance_version + 1,
    };
  }

  private announce(type: Frame["type"], fields: object): Frame {
    Object.assign(this.known, fields);
    return structuredClone({ type, seq: ++this.seq, now: this.seq, ...fields });
  }
}
