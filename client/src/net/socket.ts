import type { ClientMessage, ServerMessage } from "../protocol/socket";
import type { Knock } from "./knock";

const TICK_MS = 1000;
const PING_EVERY_MS = 4000;
const ANSWER_WITHIN_MS = 7000;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 6000;
/** The server closes a socket with this code after a sign-out, a ban, a lock or a new link. */
const ACCESS_CHANGED = 4001;

interface Listener<Message> {
  message(message: Message): void;
  /** `invited` is true if the server closed the socket only so that it would connect again. */
  lost(invited: boolean): void;
}

/** `takeKnock` returns the socket that `knock.ts` opened, if it leads to `url` and has not closed. */
function takeKnock(url: string): Knock | undefined {
  const { knock } = globalThis;
  globalThis.knock = null;
  if (knock?.socket.url === url && knock.socket.readyState <= WebSocket.OPEN) return knock;
  knock?.socket.close();
}

/**
 * `TableSocket` is a socket that comes back by itself, and notices within 13 s when it has died without
 * closing.
 */
export class TableSocket<Message extends { type: string } = ServerMessage> {
  private socket: WebSocket | null = null;
  private failures = 0;
  private pingedAt = 0;
  private waitingSince: number | null = null;
  private retry: ReturnType<typeof setTimeout> | undefined;
  private readonly ticker = setInterval(() => this.tick(), TICK_MS);

  constructor(
    private readonly url: string,
    private readonly listener: Listener<Message>,
  ) {
    addEventListener("online", this.wake);
    addEventListener("offline", this.wake);
    document.addEventListener("visibilitychange", this.wake);
    this.connect();
  }

  send(message: ClientMessage): boolean {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(message));
    return true;
  }

  /** `connect` starts again at once, with the current cookie. */
  connect(): void {
    this.drop();
    const { socket, heard } = takeKnock(this.url) ?? { socket: new WebSocket(this.url), heard: [] };
    this.socket = socket;
    this.pingedAt = this.waitingSince = performance.now();
    socket.onclose = ({ code }) => this.lose(code === ACCESS_CHANGED);
    socket.onmessage = ({ data }) => {
      const message: Message = JSON.parse(data);
      this.waitingSince = null;
      // Only a socket that has lasted resets the backoff: one that is dropped at once must not spin.
      if (message.type === "pong") this.failures = 0;
      this.listener.message(message);
    };
    if (!heard.length) return;
    // What has waited is passed on once the page is listening. Its times are stale, so a pong sets the clock.
    queueMicrotask(() => {
      for (const event of heard) socket.onmessage?.(event);
      this.ping();
    });
  }

  close(): void {
    this.drop();
    clearInterval(this.ticker);
    removeEventListener("online", this.wake);
    removeEventListener("offline", this.wake);
    document.removeEventListener("visibilitychange", this.wake);
  }

  private readonly wake = (): void => {
    if (document.hidden) return;
    if (this.socket) this.ping();
    else this.connect();
  };

  private tick(): void {
    if (!this.socket) return;
    const now = performance.now();
    // Silence is judged from the unanswered ping, so that a throttled background timer does not condemn a
    // live socket.
    if (this.waitingSince !== null && now - this.waitingSince >= ANSWER_WITHIN_MS) this.lose();
    else if (now - this.pingedAt >= PING_EVERY_MS) this.ping();
  }

  private ping(): void {
    this.pingedAt = performance.now();
    this.waitingSince ??= this.pingedAt;
    this.send({ type: "ping" });
  }

  private lose(invited = false): void {
    this.drop();
    const longest = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.failures++);
    this.retry = setTimeout(() => this.connect(), longest * (0.5 + Math.random() / 2));
    this.listener.lost(invited);
  }

  private drop(): void {
    clearTimeout(this.retry);
    if (!this.socket) return;
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = null;
  }
}
