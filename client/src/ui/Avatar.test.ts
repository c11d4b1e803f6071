import { expect, test } from "vitest";
import { AVATAR_COLOURS } from "../protocol/parts";
import { colourOf, PALETTE } from "./Avatar";

test("the palette has each colour that the server accepts", () => {
  expect(new Set(PALETTE).size).toBe(AVATAR_COLOURS);
});

test("ids spread over the whole palette, and a chosen colour comes first", () => {
  const ids = Array.from({ length: 200 }, (_, number) => number.toString(16).padStart(20, "0"));
  expect(new Set(ids.map((id) => colourOf({ id }))).size).toBe(AVATAR_COLOURS);
  expect(new Set(ids.map((id) => colourOf({ id, colour: 0 })))).toEqual(new Set([PALETTE[0]]));
});
