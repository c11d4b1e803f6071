import { batch, computed, signal } from "@preact/signals";
import type { Stakes } from "../protocol/parts";
import type { Spot } from "../protocol/rules";
import type { ClientMessage, ServerMessage } from "../protocol/socket";
import { mayBet, type Table } from "./reduce";
import { largestOf, maxOn, sameStakes, stakeEntries, stakesOf, totalOf } from "./stakes";
import type { TableStore } from "./store";

/** Taps closer together than this share a message, which keeps a held key under the rate limit. */
const SEND_GAP_MS = 120;
const RESEND_MS = 1000;
const UNDO_STEPS = 100;

interface Bet {
  round: string;
  revision: number;
  stakes: Stakes;
  secret?: true;
}

interface Wish {
  bet: Bet;
  player: string;
  /** `lastPaid` is the round of the player's latest payout when the wish was made. */
  lastPaid: string | undefined;
}

/**
 * `BetOutcome` is what became of a bet. `code` is a rejection's, and `message` the server's own words for it.
 * `unchanged` is a change that missed the close, so that `stakes` were played instead.
 */
export type BetOutcome =
  | { kind: "accepted" | "stands" }
  | { kind: "unchanged"; stakes: Stakes; settled: boolean }
  | { kind: "returned"; code: string; message?: string; spot?: Spot };

const turnAt = (table: Table | null) => `${table?.round} ${table?.you?.player.id}`;

const isRefusal = (news: BetOutcome | null) => news?.kind === "returned" || news?.kind === "unchanged";

/**
 * `afterClose` returns what became of a wish whose window has closed. It is null if it was met, or if nothing
 * shows whether it was.
 */
function afterClose({ bet, lastPaid }: Wish, { round, you }: Table): BetOutcome | null {
  const paid = you?.last_payout;
  const settled = paid?.round === bet.round;
  // Another tab has played since, and its payout has taken the place of this round's.
  if (!settled && round !== bet.round && paid?.round !== lastPaid) return null;
  const stakes = settled ? stakesOf(paid.bets) : round === bet.round ? (you?.stakes ?? {}) : {};
  if (sameStakes(stakes, bet.stakes)) return null;
  return totalOf(stakes)
    ? { kind: "unchanged", stakes, settled }
    : { kind: "returned", code: "betting_closed" };
}

/**
 * `Betting` holds one player's stakes on the open round. A change is pending, and is sent again, until the
 * server answers.
 */
export class Betting {
  private readonly pending = signal<Wish | null>(null);
  /**
   * `underWay` holds the bets that have left this page while a wish was pending. Any of them may have
   * arrived.
   */
  private readonly underWay = signal<readonly Bet[]>([]);
  private readonly earlier = signal<Stakes[]>([]);
  /** `turn` is the round and the player that the undo steps belong to. */
  private turn: string;
  private lastRevision = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private sent: Wish | null = null;
  readonly news = signal<BetOutcome | null>(null);

  /** `secret` says that this round's bet is to stay hidden, where a tournament bets in turn. */
  readonly secret = signal(false);

  readonly open = computed(() => this.table !== null && mayBet(this.table));
  readonly accepted = computed(() => this.table?.you?.stakes ?? {});
  /** `stakes` is what the player wants to have down. */
  readonly stakes = computed(() => this.pending.value?.bet.stakes ?? this.accepted.value);
  readonly waiting = computed(() => this.pending.value !== null);
  /** `possible` holds all that the server has, or may yet come to have. */
  private readonly possible = computed(() => {
    const unanswered = this.underWay.value.filter(
      ({ revision }) => revision > (this.table?.you?.revision ?? 0),
    );
    return [this.accepted.value, ...unanswered.map(({ stakes }) => stakes), this.stakes.value];
  });
  /** `onFelt` holds the chips to draw. One that is taken back stays until the server has let it go. */
  readonly onFelt = computed(() => largestOf(this.possible.value));
  readonly takingBack = computed(() => !sameStakes(this.onFelt.value, this.stakes.value));
  /** `balance` is what is sure to be left, whatever becomes of the pending changes. */
  readonly balance = computed(() => {
    const most = Math.max(...this.possible.value.map(totalOf));
    return Math.max(0, (this.table?.you?.balance ?? 0) + totalOf(this.accepted.value) - most);
  });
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

  isPending(spot: Spot): boolean {
    return this.possible.value.some((stakes) => stakes[spot] !== this.accepted.value[spot]);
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

  toggleSecret(): void {
    this.secret.value = !this.secret.value;
    if (this.canChange.value) this.change(this.stakes.value, this.earlier.value);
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
    // A stake over a limit is caught here as well as by the server, so that one chip too many does not take
    // back those sent with it.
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
    const bet: Bet = { round: table.round, revision: this.lastRevision, stakes };
    if (this.secret.value && totalOf(stakes)) bet.secret = true;
    const wish = { bet, player: table.you.player.id, lastPaid: table.you.last_payout?.round };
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
    if (this.store.send({ type: "bet", ...wish.bet } as ClientMessage))
      this.underWay.value = [...this.underWay.value, wish.bet];
    this.timer = setTimeout(() => this.send(), SEND_GAP_MS);
  }

  private sendAgain(afterMs: number): void {
    clearTimeout(this.timer);
    this.sent = null;
    this.timer = setTimeout(() => this.send(), afterMs);
  }

  /** A refusal is about the player's latest tap, so good news of an earlier one does not replace it. */
  private report(news: BetOutcome | null): void {
    if (isRefusal(news) || !isRefusal(this.news.value)) this.news.value = news;
  }

  private finish(news: BetOutcome | null): void {
    this.pending.value = null;
    this.underWay.value = [];
    this.report(news);
    if (!isRefusal(news)) return;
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
      this.secret.value = false;
    }
    if (message.type === "leaderboard" && message.round === table.round) {
      const secret = message.you?.secret ?? false;
      // The last press may have missed the end of the turn, or come from another tab.
      if (!this.open.value) this.secret.value = secret;
      // A page that connects in the middle of a turn learns that a bet which it did not make is secret.
      else if ((table.you?.revision ?? 0) > this.lastRevision) this.secret.value ||= secret;
    }
    // The switch follows another tab's bet, or the next chip from here would give that bet away.
    if (message.type === "bet_accepted" && message.round === table.round && totalOf(message.stakes)) {
      if (message.revision >= this.lastRevision) this.secret.value = message.secret ?? false;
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
    const { bet } = wish;
    if (you?.player.id !== wish.player) this.finish({ kind: "returned", code: "not_signed_in" });
    else if (message.type === "bet_rejected") {
      if (message.round !== bet.round || message.revision !== bet.revision) return;
      if (message.code === "betting_closed") this.finish(afterClose(wish, table));
      else this.finish({ kind: "returned", code: message.code, message: message.message });
    } else if (you.last_payout?.round === bet.round || table.round !== bet.round) {
      this.finish(afterClose(wish, table));
    } else if (you.revision >= bet.revision) {
      const same = sameStakes(you.stakes, bet.stakes);
      const kind = message.type === "snapshot" ? "stands" : "accepted";
      this.finish(same ? { kind } : { kind: "returned", code: "stale" });
    } else if (message.type === "snapshot") this.sendAgain(0);
    else if (message.type === "error" && (message.for === "bet" || message.code === "rate_limited")) {
      this.sendAgain(RESEND_MS);
    }
  }
}
