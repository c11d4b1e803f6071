import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { TableSocket } from "./socket";

/** `Line` is a browser's socket, whose other end is the test. */
class Line {
  static OPEN = 1;
  static all: Line[] = [];
  readyState = Line.OPEN;
  answering = true;
  onclose: ((event: { code: number }) => void) | null = null;
  onmessage: ((event: { data: string }) => void) | null = null;
  constructor() {
    Line.all.push(this);
  }
  send() {
    if (this.answering) this.onmessage?.({ data: '{"type":"pong","now":0}' });
  }
  close() {}
}

const latest = () => Line.all.at(-1) as Line;
const lost = vi.fn();
let window: EventTarget;
let socket: TableSocket;

beforeEach(() => {
  vi.useFakeTimers();
  window = new EventTarget();
  vi.stubGlobal("WebSocket", Line);
  vi.stubGlobal("document", new EventTarget());
  vi.stubGlobal("addEventListener", window.addEventListener.bind(window));
  vi.stubGlobal("removeEventListener", window.removeEventListener.bind(window));
  Line.all = [];
  lost.mockClear();
  socket = new TableSocket("ws://table", { message: () => {}, lost });
});

afterEach(() => socket.close());

test.each([0, 1, 999, 3999, 4000, 4001])(
  "a socket that dies silently %i ms after a minute is noticed in 13 s",
  (ms) => {
    vi.advanceTimersByTime(60_000 + ms);
    expect(lost).not.toHaveBeenCalled();
    latest().answering = false;
    vi.advanceTimersByTime(13_000);
    expect(lost).toHaveBeenCalledOnce();
  },
);

test("retries slow down to between three and six seconds, and the network's return cuts the wait", () => {
  const waits = Array.from({ length: 9 }, () => {
    const [started, tries] = [performance.now(), Line.all.length];
    latest().onclose?.({ code: 1006 });
    while (Line.all.length === tries) vi.advanceTimersToNextTimer();
    return performance.now() - started;
  });
  expect(waits[0]).toBeLessThanOrEqual(400);
  expect(waits.slice(4).filter((wait) => wait < 3000 || wait > 6000)).toEqual([]);
  expect(new Set(waits.slice(4)).size).toBeGreaterThan(1);

  latest().onclose?.({ code: 1006 });
  window.dispatchEvent(new Event("online"));
  expect(Line.all).toHaveLength(11);
});

test("a closed socket stays closed", () => {
  latest().onclose?.({ code: 1006 });
  socket.close();
  window.dispatchEvent(new Event("online"));
  vi.advanceTimersByTime(60_000);
  expect(Line.all).toHaveLength(1);
});
