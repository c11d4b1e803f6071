/**
 * This file attaches the witness to a live table: it sends the witness's messages, and tells the page what to
 * show.
 */
import { signal, untracked } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { api } from "../../net/api";
import type { RoundDetail } from "../../protocol/api";
import type { AskDeal, ClientMessage, ServerMessage } from "../../protocol/socket";
import { remembered } from "../../remembered";
import type { TableStore } from "../../state/store";
import { pageVisible } from "../../visibility";
import { saveEvidence } from "../evidence";
import type { Caution, Finding } from "../findings";
import { drawSeed } from "../hashes";
import { type SeedState, seedState } from "../seeding";
import { addOnce, hasCaution, type ShoeRecord } from "../shoeRecord";
import type { RoundProof } from "./blind";
import { deliverSeed } from "./delivery";
import { Inbox } from "./inbox";
import { clearOwedSeed, type OwedSeed, owedSeed } from "./owed";
import { asksForResend, RESEND_MS } from "./resend";
import { browserStore, WitnessStorage } from "./storage";
import { Witness } from "./witness";

/** A draw follows its result at once. One that has not come by this time is fetched. */
const DRAW_WITHIN_MS = 1000;
const MAX_NOTICES = 4;
const TIMES_TO_FETCH_DRAWS = ["snapshot", "round_settled"];
const TIMES_TO_LOOK_BACK = ["snapshot", "shoe_revealed", "shoe_committed", "betting_opened"];

export const luckyPhrase = remembered("luckyPhrase", "");

export type Mark =
  "waiting" | "shuffling" | "checked" | "unchecked" | "failed" | "blind" | "proved" | "unproved" | "crowd";

export interface WitnessStatus {
  mark: Mark;
  seed: SeedState;
  stored: boolean;
  shoeRecord: ShoeRecord | null;
  /** `last` is the latest settled round of a blind shoe. */
  last?: RoundProof | null;
}

export type Notice = { shoe: string | null; number: number | null } & (
  | { kind: "passed"; rounds: number; unsteered: boolean; ended: string | null }
  | { kind: "caution"; cautions: Finding<Caution>[] }
  | { kind: "large"; bytes: number | null }
  | { kind: "checking" | "unreached" }
);

function markOf(last?: RoundProof | null): Mark {
  const proof = last?.proof;
  if (proof?.kind === "unseeded" && proof.why === "left_out") return "crowd";
  if (proof?.kind === "unseeded" || proof?.kind === "missing") return "unproved";
  return proof?.kind === "proved" ? "proved" : "blind";
}

export class LiveWitness {
  readonly status = signal<WitnessStatus>({ mark: "waiting", seed: "none", stored: true, shoeRecord: null });
  /** `alarm` is a shoe with failures that the player has not put away yet. */
  readonly alarm = signal<ShoeRecord | null>(null);
  readonly notices = signal<Notice[]>([]);

  private readonly storage = new WitnessStorage(browserStore());
  /** `failedFile` is the audit file that last failed, exactly as it was served. */
  private failedFile: { shoe: string; file: Blob } | null = null;
  private readonly witness: Witness;
  private readonly closing = new Set<string>();
  private readonly unreached = new Set<string>();
  private readonly inbox: Inbox;
  private readonly unsubscribe: (() => void)[];
  /** `heldDeal` is a request for the deal that waits for the answer to a pledge. */
  private heldDeal: AskDeal | null = null;
  private lookTimer: ReturnType<typeof setTimeout> | undefined;
  private drawTimer: ReturnType<typeof setTimeout> | undefined;
  private detached = false;
  private owed: OwedSeed | null = null;
  private resendTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(readonly store: TableStore) {
    const page = { visible: () => pageVisible.peek(), now: () => store.clock.now() };
    this.witness = new Witness(store.id, this.storage, () => drawSeed(luckyPhrase.peek()), page);
    this.inbox = new Inbox(
      this.witness,
      (message) => this.detached || this.hear(message),
      () => this.look(),
    );
    this.witness.onChange = (shoeRecord) => this.show(shoeRecord);
    this.witness.onCaution = (caution, shoeRecord) => {
      this.tell({
        kind: "caution",
        shoe: shoeRecord?.shoe ?? null,
        number: shoeRecord?.number ?? null,
        cautions: [caution],
      });
    };
    store.guard = {
      isLocked: ({ shoe, number }) => this.witness.isLocked(shoe, number),
      holdsDeal: (deal) => this.holdsDeal(deal),
    };
    this.unsubscribe = [
      store.subscribe((message) => {
        // The page takes a request for the deal from the snapshot, so one that was never sent is gone.
        if (message.type === "snapshot") this.heldDeal = null;
        this.inbox.take(message);
      }),
      pageVisible.subscribe(() => untracked(() => this.look())),
    ];
  }

  detach(): void {
    this.detached = true;
    for (const unsubscribe of this.unsubscribe) unsubscribe();
    for (const timer of [this.resendTimer, this.lookTimer, this.drawTimer]) clearTimeout(timer);
    if (this.owed) deliverSeed(this.owed);
  }

  acknowledge(): void {
    const shown = this.alarm.peek();
    this.alarm.value = null;
    const shoeRecord = shown && this.storage.read(shown.shoe);
    if (!shoeRecord) return;
    shoeRecord.acknowledged = shoeRecord.failures.length;
    this.storage.write(shoeRecord);
  }

  async saveEvidence(shoe: string): Promise<void> {
    const shoeRecord = this.storage.read(shoe);
    if (shoeRecord === null) return;
    let file = this.failedFile?.shoe === shoe ? this.failedFile.file : null;
    if (file === null && shoeRecord.closed) {
      file = await import("../verifier/served")
        .then(({ downloadAudit }) => downloadAudit(shoe))
        .catch(() => null);
    }
    await saveEvidence({
      shoe,
      findings: [...shoeRecord.failures, ...shoeRecord.cautions],
      shoeRecord,
      file,
    });
  }

  /** `fetchDraw` checks a settled round's draw, for a browser that the socket did not show it to. */
  async fetchDraw(id: string): Promise<RoundDetail> {
    const round = await api<RoundDetail>(`/api/rounds/${encodeURIComponent(id)}`);
    const { round_seed, player_seeds, missing } = round;
    if (round_seed && player_seeds && missing)
      this.witness.blind?.seeDraw(id, { round_seed, player_seeds, missing });
    return round;
  }

  dismiss(notice: Notice): void {
    this.notices.value = this.notices.peek().filter((other) => other !== notice);
  }

  /** `close` audits a shoe that has ended, and tells the player. Only if `asked` is a large file fetched. */
  async close(shoe: string, asked: boolean): Promise<void> {
    const seen = this.storage.read(shoe);
    if (seen === null || this.closing.has(shoe)) return;
    const about = { shoe, number: seen.number };
    const overdue = "server_seed" in seen.facts || this.hasMovedOnFrom(seen);
    this.closing.add(shoe);
    if (asked) this.tell({ kind: "checking", ...about });
    try {
      const closing = await (await import("./closing")).closeShoe(seen, overdue, asked);
      if (closing.kind === "live") return;
      const shoeRecord = this.storage.read(shoe) ?? seen;
      if (closing.kind === "withheld" && hasCaution(shoeRecord, closing.caution.code)) return;
      shoeRecord.closed = true;
      shoeRecord.revealed ||= closing.kind !== "withheld";
      if (closing.kind === "withheld") {
        addOnce(shoeRecord.cautions, closing.caution);
        if (shoeRecord.failures.length === 0)
          this.tell({ kind: "caution", cautions: [closing.caution], ...about });
      } else if (closing.kind === "large") this.tell({ ...closing, ...about });
      else {
        const { failures, cautions, file, rounds, unsteered, ended } = closing;
        for (const failure of failures) addOnce(shoeRecord.failures, failure);
        for (const caution of cautions) addOnce(shoeRecord.cautions, caution);
        if (shoeRecord.failures.length > 0) {
          this.failedFile = file && { shoe, file };
          this.notices.value = this.notices.peek().filter((notice) => notice.shoe !== shoe);
        } else if (cautions.length > 0) this.tell({ kind: "caution", cautions, ...about });
        else this.tell({ kind: "passed", rounds, unsteered, ended, ...about });
      }
      this.storage.write(shoeRecord);
      this.show(shoeRecord);
    } catch {
      if (asked || !this.unreached.has(shoe)) this.tell({ kind: "unreached", ...about });
      this.unreached.add(shoe);
    } finally {
      this.closing.delete(shoe);
    }
  }

  /** A node that has fallen behind may show an earlier shoe, but never one whose pledges are still open. */
  private hasMovedOnFrom({ number }: ShoeRecord): boolean {
    const { current } = this.witness;
    if (current === null) return false;
    if (current.number >= number) return true;
    return current.kind === "sealed" && this.storage.read(current.shoe)?.facts.pledges_hash === undefined;
  }

  private hear(message: ServerMessage): void {
    try {
      this.send(this.witness.see(message));
    } catch (error) {
      // A message that cannot be understood must not leave the mark saying that it was checked.
      if (this.witness.current) this.witness.current.unchecked = true;
      this.status.value = { ...this.status.peek(), mark: "unchecked" };
      throw error;
    }
    this.follow();
    if (this.witness.atBlindShoe && TIMES_TO_FETCH_DRAWS.includes(message.type)) this.awaitDraws();
    if (asksForResend(message)) {
      clearTimeout(this.resendTimer);
      this.resendTimer = setTimeout(() => this.send(this.witness.offerAgain()), RESEND_MS);
    }
    if (TIMES_TO_LOOK_BACK.includes(message.type)) this.lookBack(message.type === "snapshot");
  }

  /** `look` sends what the time, or the page being shown or hidden, calls for at a blind table. */
  private look(): void {
    if (this.detached) return;
    const blind = this.witness.atBlindShoe;
    if (this.heldDeal) blind?.askDeal(this.heldDeal.asked);
    this.send(blind?.offer() ?? []);
    this.follow();
  }

  private follow(): void {
    this.noteOwedSeed();
    const [deal, blind] = [this.heldDeal, this.witness.atBlindShoe];
    const table = this.store.received.peek();
    if (table?.phase !== "betting" || table.round !== deal?.round) this.heldDeal = null;
    else if (!this.inbox.waiting && !blind?.holdsDeal(deal.asked)) this.store.send(deal);
    clearTimeout(this.lookTimer);
    const waitMs = blind?.nextLookMs() ?? null;
    if (waitMs !== null) this.lookTimer = setTimeout(() => this.look(), waitMs);
  }

  private holdsDeal(deal: AskDeal): boolean {
    const passes = deal === this.heldDeal || !(this.inbox.waiting || this.witness.atBlindShoe);
    this.heldDeal = passes ? null : deal;
    // The page may ask on hearing that its bet was accepted, which the witness has yet to hear.
    if (!passes) queueMicrotask(() => this.look());
    return !passes;
  }

  private awaitDraws(): void {
    clearTimeout(this.drawTimer);
    this.drawTimer = setTimeout(() => {
      const shoeRecord = this.witness.currentRecord();
      // A round whose draw cannot be fetched stays unproved until the audit file comes.
      for (const id of (shoeRecord && this.witness.blind?.undrawn(shoeRecord)) ?? [])
        this.fetchDraw(id).catch(() => {});
    }, DRAW_WITHIN_MS);
  }

  private noteOwedSeed(): void {
    const shoe = this.witness.owesSeed() ? this.witness.current?.shoe : undefined;
    if (shoe === this.owed?.shoe) return;
    if (this.owed) clearOwedSeed(this.owed.shoe);
    this.owed = shoe ? { table: this.store.id, shoe, socket: this.store.socketAddress } : null;
    if (this.owed) owedSeed.value = this.owed;
  }

  private send(messages: ClientMessage[]): void {
    for (const message of messages) this.store.send(message);
  }

  /** `lookBack` takes up whatever this table's earlier shoes have left open. */
  private lookBack(connected: boolean): void {
    const { current } = this.witness;
    if (current === null)
      this.status.value = { ...this.status.peek(), mark: "waiting", seed: "none", shoeRecord: null };
    for (const shoeRecord of this.storage.all()) {
      if (shoeRecord.table !== this.store.id) continue;
      this.show(shoeRecord);
      const inPlay = shoeRecord.shoe === current?.shoe && current.step !== "revealed";
      // A shoe that was not to be had may be revealed at any time, or come back with a restart.
      const awaited =
        !shoeRecord.revealed &&
        (hasCaution(shoeRecord, "shoe_unrevealed") || (connected && hasCaution(shoeRecord, "shoe_missing")));
      // A shoe that is dealt on after its audit is audited again, and its file then lacks the round.
      const due = inPlay ? shoeRecord.closed && current.round !== null : !shoeRecord.closed || awaited;
      if (due) void this.close(shoeRecord.shoe, false);
    }
  }

  private show(shoeRecord: ShoeRecord): void {
    // The alarm gets a deep copy, since the witness adds to its lists in place and a view redraws only for
    // new ones.
    if (shoeRecord.failures.length > shoeRecord.acknowledged) this.alarm.value = structuredClone(shoeRecord);
    const { current, player, stored } = this.witness;
    if (shoeRecord.shoe !== current?.shoe) return;
    const marks = {
      pledging: "shuffling",
      seeding: "shuffling",
      shuffled: "checked",
      revealed: "waiting",
    } as const;
    const blind = this.witness.atBlindShoe;
    const last = blind?.lastProof(shoeRecord);
    const unchecked = current.unchecked || (current.kind === "blind" && !blind);
    const sound = blind ? markOf(blind.isDrawing(shoeRecord) ? null : last) : marks[current.step];
    const mark = shoeRecord.failures.length > 0 ? "failed" : unchecked ? "unchecked" : sound;
    this.status.value = { mark, seed: seedState(shoeRecord, player), stored, shoeRecord, last };
  }

  private tell(notice: Notice): void {
    const others = this.notices.peek().filter(({ shoe, kind }) => shoe !== notice.shoe && kind !== "passed");
    this.notices.value = [...others, notice].slice(-MAX_NOTICES);
  }
}

/** `useWitness` watches `store` for as long as the component lives. Call it where the store is made. */
export function useWitness(store: TableStore): LiveWitness {
  const witness = useMemo(() => new LiveWitness(store), [store]);
  useEffect(() => () => witness.detach(), [witness]);
  return witness;
}
