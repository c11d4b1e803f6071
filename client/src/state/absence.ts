import { signal } from "@preact/signals";
import type { Paid } from "../protocol/parts";
import type { ServerMessage } from "../protocol/socket";
import { remembered } from "../remembered";
import type { TableStore } from "./store";

/** `Told` is the latest payout that a player has been shown, by its balance's version. */
interface Told {
  player: string | null;
  version: number;
}

const isTold = (stored: unknown) => Number.isSafeInteger((stored as Told).version);

/** `Absence` finds the payout that no tab of this browser has shown to the player. */
export class Absence {
  /** A missed payout stays until the next bet, since a phone may wake long before its owner looks. */
  readonly missed = signal<Paid | null>(null);
  private told: Told = { player: null, version: 0 };

  constructor(private readonly store: Pick<TableStore, "id" | "received" | "subscribe">) {
    store.subscribe((message) => this.hear(message));
  }

  dismiss(): void {
    this.missed.value = null;
  }

  private hear(message: ServerMessage): void {
    if (message.type === "bet_accepted") this.dismiss();
    const table = this.store.received.value;
    // A hidden tab shows nothing. Its socket pings when it is seen again, and the answer comes here.
    if (!table || globalThis.document?.hidden) return;
    const paid = table.you?.last_payout;
    const now = { player: table.you?.player.id ?? null, version: paid?.balance_version ?? 0 };
    if (now.player === this.told.player && now.version === this.told.version) return;
    // Storage is read each time, because another tab may have shown the payout.
    const stored = remembered(`told.${this.store.id}`, this.told, isTold);
    const unseen = stored.value.player === now.player && stored.value.version < now.version;
    const onShow = message.type === "payout" || (table.phase === "result" && paid?.round === table.round);
    this.missed.value = paid && unseen && !onShow ? paid : null;
    this.told = now;
    if (now.player) stored.value = now;
  }
}
