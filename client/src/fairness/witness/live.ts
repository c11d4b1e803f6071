/**
 * This file attaches the witness to a live table: it sends the witness's messages, and tells the page what to
 * show.
 */
import { signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import type { ClientMessage, ServerMessage } from "../../protocol/socket";
import { remembered } from "../../remembered";
import type { TableStore } from "../../state/store";
import { saveEvidence } from "../evidence";
import type { Caution, Finding } from "../findings";
import { drawSeed } from "../hashes";
import { type SeedState, seedState } from "../seeding";
import { addOnce, hasCaution, type Testimony } from "../shoeRecord";
import { deliverSeed } from "./delivery";
import { clearOwedSeed, type OwedSeed, owedSeed } from "./owed";
import { browserPages, Notebook } from "./storage";
import { asksForResend, RESEND_MS, Witness } from "./witness";

const MAX_NOTICES = 4;
const TIMES_TO_LOOK_BACK = ["snapshot", "shoe_revealed", "shoe_committed", "betting_opened"];

export const luckyPhrase = remembered("luckyPhrase", "");

export type Mark = "waiting" | "shuffling" | "checked" | "unchecked" | "failed";

export interface Sight {
  mark: Mark;
  seed: SeedState;
  stored: boolean;
  testimony: Testimony | null;
}

export type Notice = { shoe: string | null; number: number | null } & (
  | { kind: "passed"; rounds: number; unsteered: boolean; ended: string | null }
  | { kind: "caution"; cautions: Finding<Caution>[] }
  | { kind: "large"; bytes: number | null }
  | { kind: "checking" | "unreached" }
);

export class LiveWitness {
  readonly sight = signal<Sight>({ mark: "waiting", seed: "none", stored: true, testimony: null });
  /** `alarm` is a shoe with failures that the player has not put away yet. */
  readonly alarm = signal<Testimony | null>(null);
  readonly notices = signal<Notice[]>([]);

  private readonly notebook = new Notebook(browserPages());
  /** `failedFile` is the audit file that last failed, exactly as it was served. */
  private failedFile: { shoe: string; file: Blob } | null = null;
  private readonly witness: Witness;
  private readonly closing = new Set<string>();
  private readonly unreached = new Set<string>();
  private readonly unsubscribe: () => void;
  private owed: OwedSeed | null = null;
  private resendTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(readonly store: TableStore) {
    this.witness = new Witness(store.id, this.notebook, () => drawSeed(luckyPhrase.peek()));
    this.witness.onChange = (testimony) => this.show(testimony);
    this.witness.onCaution = (caution, testimony) => {
      this.tell({
        kind: "caution",
        shoe: testimony?.shoe ?? null,
        number: testimony?.number ?? null,
        cautions: [caution],
      });
    };
    this.unsubscribe = store.subscribe((message) => this.hear(message));
  }

  detach(): void {
    this.unsubscribe();
    clearTimeout(this.resendTimer);
    if (this.owed) deliverSeed(this.owed);
  }

  acknowledge(): void {
    const shown = this.alarm.peek();
    this.alarm.value = null;
    const testimony = shown && this.notebook.read(shown.shoe);
    if (!testimony) return;
    testimony.acknowledged = testimony.failures.length;
    this.notebook.write(testimony);
  }

  async saveEvidence(shoe: string): Promise<void> {
    const testimony = this.notebook.read(shoe);
    if (testimony === null) return;
    let file = this.failedFile?.shoe === shoe ? this.failedFile.file : null;
    if (file === null && testimony.closed) {
      file = await import("../verifier/served")
        .then(({ downloadAudit }) => downloadAudit(shoe))
        .catch(() => null);
    }
    await saveEvidence({ shoe, findings: [...testimony.failures, ...testimony.cautions], testimony, file });
  }

  dismiss(notice: Notice): void {
    this.notices.value = this.notices.peek().filter((other) => other !== notice);
  }

  /** `close` audits a shoe that has ended, and tells the player. Only if `asked` is a large file fetched. */
  async close(shoe: string, asked: boolean): Promise<void> {
    const seen = this.notebook.read(shoe);
    if (seen === null || this.closing.has(shoe)) return;
    const about = { shoe, number: seen.number };
    const overdue = "server_seed" in seen.facts || this.hasMovedOnFrom(seen);
    this.closing.add(shoe);
    if (asked) this.tell({ kind: "checking", ...about });
    try {
      const closing = await (await import("./closing")).closeShoe(seen, overdue, asked);
      if (closing.kind === "live") return;
      const testimony = this.notebook.read(shoe) ?? seen;
      if (closing.kind === "withheld" && hasCaution(testimony, closing.caution.code)) return;
      testimony.closed = true;
      testimony.revealed ||= closing.kind !== "withheld";
      if (closing.kind === "withheld") {
        addOnce(testimony.cautions, closing.caution);
        if (testimony.failures.length === 0)
          this.tell({ kind: "caution", cautions: [closing.caution], ...about });
      } else if (closing.kind === "large") this.tell({ ...closing, ...about });
      else {
        const { failures, cautions, file, rounds, unsteered, ended } = closing;
        for (const failure of failures) addOnce(testimony.failures, failure);
        for (const caution of cautions) addOnce(testimony.cautions, caution);
        if (testimony.failures.length > 0) {
          this.failedFile = file && { shoe, file };
          this.notices.value = this.notices.peek().filter((notice) => notice.shoe !== shoe);
        } else if (cautions.length > 0) this.tell({ kind: "caution", cautions, ...about });
        else this.tell({ kind: "passed", rounds, unsteered, ended, ...about });
      }
      this.notebook.write(testimony);
      this.show(testimony);
    } catch {
      if (asked || !this.unreached.has(shoe)) this.tell({ kind: "unreached", ...about });
      this.unreached.add(shoe);
    } finally {
      this.closing.delete(shoe);
    }
  }

  /** A node that has fallen behind may show an earlier shoe, but never one whose pledges are still open. */
  private hasMovedOnFrom({ number }: Testimony): boolean {
    const { sitting } = this.witness;
    if (sitting === null) return false;
    return sitting.number >= number || this.notebook.read(sitting.shoe)?.facts.pledges_hash === undefined;
  }

  private hear(message: ServerMessage): void {
    try {
      this.send(this.witness.see(message));
    } catch (error) {
      // A message that cannot be understood must not leave the mark saying that it was checked.
      if (this.witness.sitting) this.witness.sitting.unchecked = true;
      this.sight.value = { ...this.sight.peek(), mark: "unchecked" };
      throw error;
    }
    this.noteOwedSeed();
    if (asksForResend(message)) {
      clearTimeout(this.resendTimer);
      this.resendTimer = setTimeout(() => this.send(this.witness.offer()), RESEND_MS);
    }
    if (TIMES_TO_LOOK_BACK.includes(message.type)) this.lookBack(message.type === "snapshot");
  }

  private noteOwedSeed(): void {
    const shoe = this.witness.owesSeed() ? this.witness.sitting?.shoe : undefined;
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
    const { sitting } = this.witness;
    if (sitting === null)
      this.sight.value = { ...this.sight.peek(), mark: "waiting", seed: "none", testimony: null };
    for (const testimony of this.notebook.all()) {
      if (testimony.table !== this.store.id) continue;
      this.show(testimony);
      const inPlay = testimony.shoe === sitting?.shoe && sitting.step !== "revealed";
      // A shoe that was not to be had may be revealed at any time, or come back with a restart.
      const awaited =
        !testimony.revealed &&
        (hasCaution(testimony, "shoe_unrevealed") || (connected && hasCaution(testimony, "shoe_missing")));
      // A shoe that is dealt on after its audit is audited again, and its file then lacks the round.
      const due = inPlay ? testimony.closed && sitting.round !== null : !testimony.closed || awaited;
      if (due) void this.close(testimony.shoe, false);
    }
  }

  private show(testimony: Testimony): void {
    // The alarm gets a deep copy, since the witness adds to its lists in place and a view redraws only for
    // new ones.
    if (testimony.failures.length > testimony.acknowledged) this.alarm.value = structuredClone(testimony);
    const { sitting, player, stored } = this.witness;
    if (testimony.shoe !== sitting?.shoe) return;
    const marks = {
      pledging: "shuffling",
      seeding: "shuffling",
      shuffled: "checked",
      revealed: "waiting",
    } as const;
    const mark =
      testimony.failures.length > 0 ? "failed" : sitting.unchecked ? "unchecked" : marks[sitting.step];
    this.sight.value = { mark, seed: seedState(testimony, player), stored, testimony };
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
