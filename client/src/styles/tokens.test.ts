import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const tokens = readFileSync(new URL("tokens.css", import.meta.url), "utf8");

function luminance(token: string): number {
  const hex = tokens.match(new RegExp(`--${token}: #(\\w{6});`))?.[1] ?? "";
  return [0.2126, 0.7152, 0.0722].reduce((sum, weight, at) => {
    const channel = Number.parseInt(hex.slice(2 * at, 2 * at + 2), 16) / 255;
    return sum + weight * (channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4);
  }, 0);
}

// axe sees only the side that happened to win.
test.each(["player", "banker", "tie"])("%s's colours have WCAG's contrast", (side) => {
  const contrast = (light: string, dark: string) => (luminance(light) + 0.05) / (luminance(dark) + 0.05);
  expect(contrast("text", side)).toBeGreaterThanOrEqual(4.5);
  expect(contrast("paper", side)).toBeGreaterThanOrEqual(4.5);
  expect(contrast(`${side}-text`, "felt")).toBeGreaterThanOrEqual(4.5);
});
