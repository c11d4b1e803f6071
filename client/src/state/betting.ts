import { batch, computed, signal } from "@preact/signals";
import type { Stakes } from "../protocol/parts";
import type { Spot } from "../protocol/rules";
import type { ServerMessage } from "../protocol/socket";
import type { Table } from "./reduce";
import { maxOn, sameStakes, stakeEntries, stakesOf, totalOf } from "./stakes";
import type { TableStore } from "./store";

/** Taps closer together than this share a message, which keeps a held key under the rate limit. */
const SEND_GAP_MS = 120;
const RESEND_MS = 1000;
const UNDO_STEPS = 100;

interface Wish {
  round: string;
  revision: number;
  stakes: Stakes;
}

/** What became of a bet. `code` is a rejection's, and `message` the server's own words for it. */
export type BetNews =
  { kind: "accepted" | "stands" } | { kind: "returned"; code: string; message?: string; spot?: Spot };

const turnAt = (table: Table | null) => `${table?.round} ${table?.you?.player.id}`;

/** One player's stakes on the open round: shown at once, and sent until the server has answered. */
export class Betting {
  private readonly pending = signal<Wish | null>(null);
  private readonly earlier = signal<Stakes[]>([]);
  /** The round and the player that the undo steps belong to. */
  private turn: string;
  private lastRevision = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private sent: Wish | null = null;
  readonly news = signal<BetNews | null>(null);

  readonly open = computed(() => this.table?.phase === "betting" && this.table.you !== null);
  readonly accepted = computed(() => this.table?.you?.stakes ?? {});
  readonly stakes = computed(() => this.pending.value?.stakes ?? this.accepted.value);
  readonly waiting = computed(() => this.pending.value !== null);
  /** The balance once the pending stakes are taken. */
  readonly balance = computed(() =>
    Math.max(0, (this.table?.you?.balance ?? 0) + totalOf(this.accepted.value) - totalOf(this.stakes.value)),
  );
  private readonly repeatable = computed(() => {
    const { you, rules } = this.table ?? {};
    const closed = (spot: Spot) => !["player", "banker", "tie", ...(rules?.side_bets ?? [])].includes(spot);
    return stakesOf(you?.last_payout?.bets.filter(({ spot }) => !closed(spot)) ?? []);
  });
  readonly canUndo = computed(() => this.open.value && this.earlier.value.length > 0);
  readonly canChange = computed(() => this.open.value && totalOf(this.stakes.value) > 0);
  readonly canRepeat = computed(
    () =>
      this.open.value &&
      totalOf(this.repeatable.value) > 0 &&
      !sameStakes(this.repeatable.value, this.stakes.value),
  );

  constructor(private readonly store: Pick<TableStore, "received" | "subscribe" | "send">) {
    this.turn = turnAt(store.received.peek());
    store.subscribe((message) => this.hear(message));
  }

  private get table(): Table | null {
    return this.store.received.value;
  }

  place(spot: Spot, chip: number): void {
    this.change({ ...this.stakes.value, [spot]: (this.stakes.value[spot] ?? 0) + chip });
  }

  clear(): void {
    if (this.canChange.value) this.change({});
  }

  double(): void {
    const doubled = stakeEntries(this.stakes.value).map(([spot, stake]) => [spot, 2 * stake]);
    if (this.canChange.value) this.change(Object.fromEntries(doubled));
  }

  repeat(): void {
    if (this.canRepeat.value) this.change(this.repeatable.value);
  }

  undo(): void {
    const stakes = this.earlier.value.at(-1);
    if (stakes) this.change(stakes, this.earlier.value.slice(0, -1));
  }

  private change(
    stakes: Stakes,
    earlier = [...this.earlier.value, this.stakes.value].slice(-UNDO_STEPS),
  ): void {
    const table = this.table;
    if (!this.open.value || !table?.round || !table.you) return;
    // Caught here as well as by the server, so that one chip too many does not take back those sent with it.
    const over = stakeEntries(stakes).find(([spot, stake]) => stake > maxOn(spot, table));
    if (over || totalOf(stakes) > table.you.balance + totalOf(table.you.stakes)) {
      this.news.value = {
        kind: "returned",
        code: over ? "above_maximum" : "insufficient_funds",
        spot: over?.[0],
      };
      return;
    }
    this.lastRevision = Math.max(this.lastRevision, table.you.revision) + 1;
    const wish = { round: table.round, revision: this.lastRevision, stakes };
    batch(() => {
      this.earlier.value = earlier;
      this.pending.value = wish;
      this.news.value = null;
    });
    if (this.timer === undefined) this.send();
  }

  private send(): void {
    const wish = this.pending.value;
    this.timer = undefined;
    if (!wish || wish === this.sent) return;
    this.sent = wish;
    this.store.send({ type: "bet", ...wish });
    this.timer = setTimeout(() => this.send(), SEND_GAP_MS);
  }

  private sendAgain(afterMs: number): void {
    clearTimeout(this.timer);
    this.sent = null;
    this.timer = setTimeout(() => this.send(), afterMs);
  }

  private finish(news: BetNews | null): void {
    this.pending.value = null;
    this.news.value = news;
    if (news?.kind !== "returned") return;
    const earlier = this.earlier.value;
    const standing = earlier.findLastIndex((stakes) => sameStakes(stakes, this.accepted.value));
    this.earlier.value = earlier.slice(0, Math.max(0, standing));
  }

  private hear(message: ServerMessage): void {
    const table = this.table;
    if (!table) return;
    if (turnAt(table) !== this.turn) {
      this.turn = turnAt(table);
      this.lastRevision = 0;
      this.earlier.value = [];
    }
    const wish = this.pending.value;
    if (wish) this.follow(wish, table, message);
    else if (message.type === "bet_accepted" && message.revision > this.lastRevision) {
      // Another tab has bet, so what came before is not this tab's to undo.
      this.earlier.value = [];
    } else if (message.type === "snapshot" && totalOf(this.accepted.value)) {
      this.news.value = { kind: "stands" };
    }
  }

  private follow(wish: Wish, table: Table, message: ServerMessage): void {
    const { you } = table;
    const late: BetNews = { kind: "returned", code: "betting_closed" };
    if (!you) this.finish({ kind: "returned", code: "not_signed_in" });
    else if (message.type === "bet_rejected") {
      if (message.round !== wish.round || message.revision !== wish.revision) return;
      this.finish({ kind: "returned", code: message.code, message: message.message });
    } else if (you.last_payout?.round === wish.round) {
      this.finish(sameStakes(stakesOf(you.last_payout.bets), wish.stakes) ? null : late);
    } else if (table.round !== wish.round) this.finish(totalOf(wish.stakes) ? late : null);
    else if (you.revision >= wish.revision) {
      const same = sameStakes(you.stakes, wish.stakes);
      const kind = message.type === "snapshot" ? "stands" : "accepted";
      this.finish(same ? { kind } : { kind: "returned", code: "stale" });
    } else if (message.type === "snapshot") this.sendAgain(0);
    else if (message.type === "error" && (message.for === "bet" || message.code === "rate_limited")) {
      this.sendAgain(RESEND_MS);
    }
  }
}
