import { beforeEach, expect, test, vi } from "vitest";
import type { ChatLine } from "../../protocol/socket";
import { fakeTable, snapshot, you } from "../../state/examples";
import { Talk } from "./talk";

const line = (id: string, text: string): ChatLine => ({
  type: "chat",
  id,
  at: 1,
  player: you().player,
  text,
});
const EARLIER = line("1", "good luck");

let table: ReturnType<typeof fakeTable>;
let talk: Talk;
const box = () => [talk.draft.value, talk.refusal.value];

beforeEach(() => {
  vi.useFakeTimers();
  table = fakeTable(snapshot({ chat: [EARLIER] }));
  talk = new Talk(table);
  talk.listen();
  talk.draft.value = "good  luck";
  talk.say();
});

test("a line is sent once, and leaves the box when the table has it", () => {
  talk.say();
  talk.draft.value += "all";
  table.hear(line("2", "good luck"));
  vi.runAllTimers();
  expect(table.sent).toHaveLength(1);
  expect(box()).toEqual(["all", null]);
});

test("a line on a dead socket stays in the box with the reason, and can be sent again", () => {
  vi.runAllTimers();
  expect(box()).toEqual(["good  luck", "unanswered"]);
  table.hear(snapshot({ chat: [EARLIER] }));
  expect(box()).toEqual(["good  luck", "unsent"]);
  talk.say();
  expect(table.sent).toHaveLength(2);
});

test("a line that arrived before the socket died leaves the box after the reconnect", () => {
  vi.runAllTimers();
  table.hear(snapshot({ chat: [EARLIER, line("2", "good luck")] }));
  expect(box()).toEqual(["", null]);
});

test("a refused line keeps the server's reason", () => {
  table.hear({ type: "error", for: "chat", code: "rate_limited" });
  vi.runAllTimers();
  expect(box()).toEqual(["good  luck", "rate_limited"]);
});
