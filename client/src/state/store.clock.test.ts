import { afterEach, expect, test, vi } from "vitest";
import type { ServerMessage } from "../protocol/socket";
import { snapshot } from "./examples";
import { TableStore } from "./store";

const DAY_MS = 86_400_000;
const socket = vi.hoisted(() => ({ deliver: (_: ServerMessage) => {} }));

vi.mock("../net/socket", () => ({
  TableSocket: class {
    constructor(_: string, listener: { message: typeof socket.deliver }) {
      socket.deliver = listener.message;
    }
  },
}));

afterEach(() => vi.unstubAllGlobals());

test("the countdown's clock follows the server's back, with the first event that is stamped by it", () => {
  vi.stubGlobal("location", new URL("http://table.test/tables/main"));
  const store = new TableStore("main");
  const day = () => Math.round(store.clock.now() / DAY_MS);
  socket.deliver(snapshot({ seq: 1, now: 10 * DAY_MS }));
  // The deadline on screen is still one of the earlier clock's.
  socket.deliver({ type: "pong", now: 9 * DAY_MS });
  expect(day()).toBe(10);
  socket.deliver({ type: "betting_closed", seq: 2, now: 9 * DAY_MS, round: "round" });
  expect(day()).toBe(9);
});
