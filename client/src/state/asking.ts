import { signal } from "@preact/signals";
import type { ServerMessage } from "../protocol/socket";
import type { Betting } from "./betting";
import type { TableStore } from "./store";

/** `Asking` tracks the requests that everyone seated must agree on: an early deal, and a new shoe. */
export class Asking {
  readonly deal = signal(false);
  readonly newShoe = signal(false);
  private dealUnsent = false;

  constructor(
    private readonly store: Pick<TableStore, "connection" | "received" | "subscribe" | "send">,
    private readonly betting: Pick<Betting, "open" | "waiting">,
  ) {
    store.subscribe((message) => this.hear(message));
  }

  toggleDeal(): void {
    if (!this.betting.open.value || this.store.connection.value !== "open") return;
    this.deal.value = !this.deal.value;
    this.dealUnsent = true;
    this.sendDeal();
  }

  toggleNewShoe(): void {
    const shoe = this.store.received.value?.shoe;
    const asked = !this.newShoe.value;
    if (shoe && this.store.send({ type: "new_shoe", shoe, asked })) this.newShoe.value = asked;
  }

  /** Asking waits for the player's own bet, which the close could otherwise overtake. */
  private sendDeal(): void {
    const round = this.store.received.value?.round;
    if (!round || (this.deal.value && this.betting.waiting.value)) return;
    this.dealUnsent = !this.store.send({ type: "deal", round, asked: this.deal.value });
  }

  private hear(message: ServerMessage): void {
    if (message.type === "snapshot") {
      this.dealUnsent = false;
      this.deal.value = message.you?.asked_deal ?? false;
      this.newShoe.value = message.you?.asked_new_shoe ?? false;
    } else if (message.type === "betting_opened") this.dealUnsent = this.deal.value = false;
    else if (message.type === "shoe_revealed") this.newShoe.value = false;
    else if (message.type === "error" && message.for === "deal") this.deal.value = false;
    else if (message.type === "error" && message.for === "new_shoe") this.newShoe.value = false;
    else if (this.dealUnsent && message.type === "bet_rejected") this.dealUnsent = this.deal.value = false;
    else if (this.dealUnsent) this.sendDeal();
  }
}
