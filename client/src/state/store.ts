import { batch, computed, signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { withKey } from "../address";
import { type ApiFailure, api } from "../net/api";
import { ServerClock } from "../net/clock";
import { TableSocket } from "../net/socket";
import type { AskDeal, ClientMessage, ServerMessage } from "../protocol/socket";
import { socketAddress } from "../root";
import { reduce, type Table } from "./reduce";
import { conceal, squeezable } from "./squeeze";

/** Cards that are still down turn this long before the deal goes on, so that they are seen first. */
const TURN_EARLY_MS = 600;

/** `missing` is a table that does not exist, a private one without its key, or a revoked stream's. */
export type Connection = "connecting" | "open" | "lost" | "missing";

/** `Guard` is the witness's say in what a page does at a blind table. */
interface Guard {
  /** A round that was seen locked takes no bet, whatever the server says later. */
  isLocked(table: Table): boolean;
  /** A request that is held is sent by the witness, once its pledge has an answer. */
  holdsDeal(deal: AskDeal): boolean;
}

export interface Access {
  /** With `watch`, the server ignores the cookie, so this view takes no seat. */
  watch?: boolean;
  /** `stream` is the token of a stream's link, which watches without the key. */
  stream?: string;
}

/** `TableStore` holds the live state of one table. */
export class TableStore {
  readonly clock = new ServerClock();
  readonly connection = signal<Connection>("connecting");
  /** `received` is all that the server has said. It is null until the first snapshot. */
  readonly received = signal<Table | null>(null);
  /** `squeezing` says whether this view keeps cards face down for the time that a squeeze table sets aside. */
  readonly squeezing = signal(true);
  private readonly turned = signal<readonly number[]>([]);
  /** `shown` is what may be drawn, spoken or sounded. A face-down card's `card` is empty. */
  readonly shown = computed(() => {
    const table = this.received.value;
    if (!table || !this.squeezing.value) return table;
    const indexes = squeezable(table).map(({ index }) => index);
    return conceal(
      table,
      indexes.filter((index) => !this.turned.value.includes(index)),
    );
  });
  readonly socketAddress: string;
  readonly streamed: boolean;
  /** `route` is where this view reads the table and its standings. */
  readonly route: string;
  guard: Guard | null = null;

  private readonly listeners = new Set<(message: ServerMessage) => void>();
  private readonly socket: TableSocket;
  private turnTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly id: string,
    { watch = false, stream }: Access = {},
  ) {
    const table = `/tables/${encodeURIComponent(id)}`;
    const path = stream ? `/ws${table}?stream=${stream}` : withKey(`/ws${table}${watch ? "?watch=1" : ""}`);
    this.streamed = Boolean(stream);
    this.route = `/api${stream ? "/stream" : ""}${table}`;
    this.socketAddress = socketAddress(path);
    this.socket = new TableSocket(this.socketAddress, {
      message: (message) => this.receive(message),
      lost: (invited) => this.lose(invited),
    });
  }

  /**
   * `subscribe` passes on every message as it came, after `received` has taken it in. It returns a function
   * that unsubscribes.
   */
  subscribe(listener: (message: ServerMessage) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  /** `send` returns false if there is no connection. Nothing is queued: send again after the next snapshot. */
  send(message: ClientMessage): boolean {
    if (this.connection.peek() !== "open") return false;
    return (message.type === "deal" && this.guard?.holdsDeal(message)) || this.socket.send(message);
  }

  /** `turn` turns face-down cards over in this view. */
  turn(...indexes: number[]): void {
    this.turned.value = [...this.turned.value, ...indexes];
  }

  /** `reconnect` connects afresh, as whoever the cookie now says. */
  reconnect(): void {
    this.connection.value = "connecting";
    this.socket.connect();
  }

  close(): void {
    this.socket.close();
    this.listeners.clear();
    clearTimeout(this.turnTimer);
  }

  private receive(message: ServerMessage): void {
    // An event a second older than the one before it shows that the server's clock was set back.
    const setBack = "seq" in message && message.now < (this.received.peek()?.now ?? 0) - 1000;
    if ("now" in message) this.clock.hear(message.now, { afresh: message.type === "snapshot" || setBack });
    const before = message.type === "snapshot" ? message : this.received.peek();
    if (!before) return;
    if (message.type !== "snapshot" && "seq" in message) {
      if (message.seq <= before.seq) return;
      if (message.seq > before.seq + 1) {
        this.reconnect();
        return;
      }
    }
    let table = reduce(before, message);
    if ("seq" in message && table.phase === "betting" && this.guard?.isLocked(table))
      table = { ...table, phase: "dealing" };
    batch(() => {
      if (table.round !== this.received.peek()?.round) this.turned.value = [];
      this.received.value = table;
      this.connection.value = "open";
      if ("seq" in message) this.turnInTime(table);
      for (const listener of [...this.listeners]) {
        try {
          listener(message);
        } catch (error) {
          reportError(error);
        }
      }
    });
  }

  private turnInTime(table: Table): void {
    clearTimeout(this.turnTimer);
    const until = table.cards.at(-1)?.squeeze_until;
    if (!until) return;
    const waitMs = until - Math.min(TURN_EARLY_MS, table.squeeze_ms / 4) - this.clock.now();
    this.turnTimer = setTimeout(() => this.turn(...table.cards.map(({ index }) => index)), waitMs);
  }

  private lose(invited: boolean): void {
    const wasOpen = this.connection.peek() === "open";
    this.connection.value = invited ? "connecting" : "lost";
    if (wasOpen) return;
    // A browser is not told why a handshake failed.
    api(this.route).catch((failure: ApiFailure) => {
      const refused = (this.streamed ? [401, 403, 404] : [404]).includes(failure.status);
      if (!refused || failure.code === "unreachable" || this.connection.peek() === "open") return;
      this.socket.close();
      this.connection.value = "missing";
    });
  }
}

/** `useTable` returns a store that lives as long as the component. */
export function useTable(id: string, { watch = false, stream }: Access = {}): TableStore {
  const store = useMemo(() => new TableStore(id, { watch, stream }), [id, watch, stream]);
  useEffect(() => () => store.close(), [store]);
  return store;
}
