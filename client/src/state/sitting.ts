import { computed } from "@preact/signals";
import { remembered } from "../remembered";
import { netOf } from "./stakes";
import type { TableStore } from "./store";

interface Tally {
  player: string | null;
  net: number;
  counted: string | null;
  /** `version` is the balance's version when that round was counted. Only a restore takes it back. */
  version: number;
}

const NOBODY: Tally = { player: null, net: 0, counted: null, version: 0 };

/** `Sitting` is one player's time at one table. It lasts as long as the tab, through reloads. */
export class Sitting {
  private readonly tally;
  readonly net = computed(() => this.tally.value.net);

  constructor(private readonly store: Pick<TableStore, "id" | "received" | "subscribe">) {
    const valid = (stored: unknown) => Number.isSafeInteger((stored as Tally).net);
    this.tally = remembered(`sitting.${store.id}`, NOBODY, valid, "sessionStorage");
    store.subscribe(() => this.count());
  }

  private count(): void {
    const table = this.store.received.value;
    if (!table?.you) return;
    const { player, last_payout: paid, balance_version: version } = table.you;
    const tally = this.tally.value;
    if (tally.player !== player.id || version < tally.version) {
      this.tally.value = { player: player.id, net: 0, counted: paid?.round ?? null, version };
    } else if (paid && paid.round !== tally.counted) {
      this.tally.value = { ...tally, net: tally.net + netOf(paid.bets), counted: paid.round, version };
    }
  }
}
