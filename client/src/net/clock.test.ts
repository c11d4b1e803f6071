import { expect, test, vi } from "vitest";
import { ServerClock } from "./clock";

test("a late message does not set the clock back, and the device's date plays no part", () => {
  vi.useFakeTimers();
  const clock = new ServerClock();
  clock.hear(1_000_000);
  vi.advanceTimersByTime(3000);
  clock.hear(1_001_000);
  vi.setSystemTime(0);
  expect(clock.now()).toBe(1_003_000);
  clock.hear(500, { afresh: true });
  expect(clock.now()).toBe(500);
});
