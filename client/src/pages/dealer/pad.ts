import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { type ApiFailure, api } from "../../net/api";
import type { DealersRound } from "../../protocol/dealer";
import type { Table } from "../../state/reduce";
import { OPENING_CARDS } from "./calls";

const RESEND_MS = 1000;
/** The socket has this long to show what a route has accepted. After that, another pad has changed it. */
const ECHO_MS = 2000;

/** `roundInPlay` returns the round that is neither settled nor voided. */
export function roundInPlay(table: Table | null): string | null {
  return table?.phase === "betting" || table?.phase === "dealing" ? table.round : null;
}

/**
 * `Pad` sends what a dealer does, one request at a time and in order. Each request holds the round's whole
 * list of cards, so one that goes unanswered is sent again until it is.
 */
export class Pad {
  /** `rank` is the first tap of a card. */
  readonly rank = signal<string | null>(null);
  /** `correcting` is the index of the card that the next two taps replace. */
  readonly correcting = signal<number | null>(null);
  /** `dropped` counts the later cards that the last correction left uncalled for. */
  readonly dropped = signal(0);
  readonly problem = signal<ApiFailure | null>(null);
  readonly resending = signal(false);
  /** `busy` holds from a tap until the table shows what came of it. */
  readonly busy = computed(() => this.waiting.value > 0 || this.ahead.value !== null);
  /** `standing` is what the server has, and `cards` also has those on their way. */
  readonly standing = computed(() => (roundInPlay(this.table.value) ? (this.table.value?.cards ?? []) : []));
  readonly cards = computed(() => this.ahead.value ?? this.standing.value.map(({ card }) => card));

  private readonly ahead = signal<string[] | null>(null);
  private readonly waiting = signal(0);
  private readonly unsubscribe: () => void;
  private queue = Promise.resolve();
  private failures = 0;
  private closed = false;
  private round: string | null = null;
  private seen = "";
  private echoTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly id: string,
    private readonly table: ReadonlySignal<Table | null>,
    private readonly request: typeof api = api,
  ) {
    this.unsubscribe = table.subscribe(() => this.follow());
  }

  close(): void {
    this.closed = true;
    this.unsubscribe();
    clearTimeout(this.echoTimer);
  }

  chooseRank(rank: string): void {
    this.rank.value = rank;
    this.problem.value = null;
  }

  /** `chooseSuit` is the second tap. Without a rank it does nothing, so a double tap enters one card. */
  chooseSuit(suit: string): void {
    const [rank, index, before] = [this.rank.value, this.correcting.value, this.cards.value];
    if (!rank) return;
    if (index === null) this.put([...before, rank + suit]);
    else
      this.put(
        before.map((card, at) => (at === index ? rank + suit : card)),
        before,
      );
  }

  correct(index: number): void {
    const chosen = this.correcting.value === index ? null : index;
    this.cancel();
    this.correcting.value = chosen;
  }

  cancel(): void {
    this.rank.value = null;
    this.correcting.value = null;
  }

  /** `undo` gives up a card that is half entered, or else takes the last one back. */
  undo(): void {
    const before = this.cards.value;
    if (this.rank.value || this.correcting.value !== null) this.cancel();
    else if (before.length) this.put(before.slice(0, -1), before);
  }

  open(): void {
    if (!this.busy.value) this.send(() => this.openRound());
  }

  closeBets(): void {
    const path = this.path("close");
    if (!this.busy.value) this.send(() => this.insist(path, "POST"));
  }

  settle(): void {
    const [path, cards] = [this.path("settle"), this.cards.value];
    if (!this.busy.value) this.send(() => this.insist(path, "POST", { cards }));
  }

  private path(last: string, round = roundInPlay(this.table.value)): string {
    return `/api/dealer/rounds/${round}/${last}`;
  }

  /** A late copy of this request could open a later round, so it is never sent again. */
  private async openRound(): Promise<string> {
    const path = `/api/dealer/tables/${encodeURIComponent(this.id)}/rounds`;
    return (await this.request<DealersRound>(path, "POST")).round;
  }

  private put(cards: string[], replaces?: string[]): void {
    if (this.ahead.value === null) this.round = roundInPlay(this.table.value);
    this.cancel();
    this.ahead.value = cards;
    this.send(async () => {
      // At a scoreboard, the first card opens the round.
      this.round ??= await this.openRound();
      for (let kept = cards; ; kept = kept.slice(0, -1)) {
        try {
          await this.insist(this.path("cards", this.round), "PUT", { cards: kept, replaces });
          this.dropped.value = cards.length - kept.length;
          if (this.ahead.value === cards) this.ahead.value = kept;
          return;
        } catch (failure) {
          const uncalled = (failure as ApiFailure).code === "not_called_for";
          if (!uncalled || !replaces || kept.length <= OPENING_CARDS) throw failure;
        }
      }
    });
  }

  private async insist(path: string, method: "POST" | "PUT", body?: unknown): Promise<void> {
    try {
      while (!this.closed) {
        try {
          return await this.request(path, method, body);
        } catch (failure) {
          if (!["unreachable", "unavailable"].includes((failure as ApiFailure).code)) throw failure;
        }
        this.resending.value = true;
        await new Promise((wake) => setTimeout(wake, RESEND_MS));
      }
    } finally {
      this.resending.value = false;
    }
  }

  /** A refusal also drops what was tapped after it, since that built on what was refused. */
  private send(work: () => Promise<unknown>): void {
    const failures = this.failures;
    clearTimeout(this.echoTimer);
    this.problem.value = null;
    this.dropped.value = 0;
    this.waiting.value++;
    this.queue = this.queue.then(async () => {
      try {
        if (failures === this.failures) await work();
      } catch (failure) {
        this.failures++;
        this.problem.value = failure as ApiFailure;
        this.ahead.value = null;
        this.cancel();
      }
      if (--this.waiting.value) return;
      this.echoTimer = setTimeout(() => {
        this.ahead.value = null;
      }, ECHO_MS);
      this.follow();
    });
  }

  private follow(): void {
    const [ahead, round] = [this.ahead.peek(), roundInPlay(this.table.peek())];
    const standing = this.standing.peek().map(({ card }) => card);
    const seen = [round, ...standing].join();
    // Another pad may have entered the very card that this one has begun.
    if (seen !== this.seen && !ahead) this.cancel();
    this.seen = seen;
    if (ahead && !this.waiting.peek() && seen === [this.round, ...ahead].join()) this.ahead.value = null;
  }
}
