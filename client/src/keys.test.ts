import { expect, test } from "vitest";
import { pressedKey } from "./keys";

test.each([
  ["QWERTY with Caps Lock", "B", "KeyB", "b"],
  ["AZERTY's digit row", "&", "Digit1", "1"],
  ["AZERTY's digit row", "é", "Digit2", "2"],
  ["the number pad", "3", "Numpad3", "3"],
  ["the number pad without Num Lock", "ArrowLeft", "Numpad4", "ArrowLeft"],
  ["Russian", "и", "KeyB", "b"],
  ["Russian, whose letter looks like P", "р", "KeyH", "h"],
  ["Greek", "π", "KeyP", "p"],
  ["Arabic", "لا", "KeyB", "b"],
  ["Thai", "ิ", "KeyB", "b"],
  ["an input method", "Process", "KeyT", "t"],
  ["Dvorak", "x", "KeyB", "x"],
  ["Dvorak's punctuation", "'", "KeyQ", "'"],
  ["Turkish F", "ö", "KeyX", "ö"],
  ["a browser's autofill", undefined, undefined, ""],
])("%s: %s on %s is %s", (_, key, code, meant) => {
  expect(pressedKey({ key, code })).toBe(meant);
});
