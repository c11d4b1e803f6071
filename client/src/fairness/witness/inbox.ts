/** This file fetches the blind shoe's part of the witness, which a sealed table never needs. */
import type { ServerMessage } from "../../protocol/socket";
import type { Witness } from "./witness";

/** `Inbox` passes a table's messages on in order, and holds them while that part is on its way. */
export class Inbox {
  private held: ServerMessage[] | null = null;
  private asked = false;

  constructor(
    private readonly witness: Witness,
    private readonly hear: (message: ServerMessage) => void,
    private readonly caughtUp: () => void = () => {},
  ) {}

  get waiting(): boolean {
    return this.held !== null;
  }

  take(message: ServerMessage): void {
    if (!this.asked && "rules" in message && message.rules.shoe === "blind") {
      this.asked = true;
      this.held = [];
      // If the fetch fails, the witness goes on without that part, and says that it has not checked.
      import("./blind")
        .then(({ BlindWitness }) => this.witness.widen(BlindWitness))
        .catch(() => {})
        .then(() => this.release());
    }
    if (this.held) this.held.push(message);
    else this.hear(message);
  }

  private release(): void {
    for (const message of this.held ?? []) {
      try {
        this.hear(message);
      } catch (error) {
        reportError(error);
      }
    }
    this.held = null;
    this.caughtUp();
  }
}
