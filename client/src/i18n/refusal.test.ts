import { afterAll, expect, test, vi } from "vitest";
import { ApiFailure } from "../net/api";
import { language } from "./language";
import { refusalSentence } from "./refusal";
import { loadText } from "./text";

vi.mock("../address", () => ({}));

// Later test files would otherwise inherit the language.
afterAll(() => {
  language.value = "en";
});

test.each([
  ["invalid_name", "A name has at most 40 characters.", "名字最多 40 个字符。"],
  ["invalid_name", "A name cannot hold the control character U+202E.", "名字不能包含控制字符 U+202E。"],
  ["invalid_name", "A name cannot hold a tag like #1F2C: those tell namesakes apart.", "区分同名玩家"],
  ["login_taken", "Any words at all.", "该登录名已被使用"],
  ["from_a_newer_server", "Only 3 are allowed.", "Only 3 are allowed."],
])("%s in Chinese: %s", async (code, message, shown) => {
  language.value = "zh";
  await loadText();
  expect(refusalSentence(new ApiFailure(400, code, message))).toContain(shown);
});
