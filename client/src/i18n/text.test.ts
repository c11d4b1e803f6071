import { expect, test } from "vitest";
import { chips, shortChips, signedChips } from "./format";
import { LANGUAGES, language, preferredLanguage } from "./language";
import { defineText, loadText } from "./text";

test("text follows the language and the count, values stay as they are, and a gap is English", async () => {
  const t = defineText("common", { close: "Close", cards: "{name}: {count} card|{name}: {count} cards" });
  language.value = "en";
  expect(t("cards", { name: "a|{count}$&", count: 1 })).toBe("a|{count}$&: 1 card");
  expect(t("cards", { name: "a", count: 0 })).toBe("a: 0 cards");
  language.value = "zh";
  await loadText();
  expect(t("close")).toBe("关闭");
  expect(t("cards", { name: "a", count: 1 })).toBe("a: 1 card");
  language.value = "en";
  expect(t("close")).toBe("Close");
});

test("each count in a string chooses its own word, and so does a written amount", () => {
  const t = defineText("untranslated", { won: "{bets} {bets|bet|bets} won {amount} {amount|chip|chips}" });
  language.value = "en";
  expect(t("won", { bets: 1, amount: chips(100000) })).toBe("1 bet won 1,000 chips");
  expect(t("won", { bets: 2, amount: chips(100) })).toBe("2 bets won 1 chip");
  expect(t("won", { bets: 0, amount: chips(150) })).toBe("0 bets won 1.50 chips");
  expect(t("won", { bets: 1, amount: chips(-100) })).toBe("1 bet won −1 chip");
});

const simplified = LANGUAGES.filter(({ folder }) => folder === "en" || folder === "zh");

test.each([
  ["fr zh-TW en", "zh", "zh-Hant"],
  ["zh-HK", "zh", "zh-Hant"],
  ["zh-MO", "zh", "zh-Hant"],
  ["zh", "zh", "zh"],
  ["zh-SG", "zh", "zh"],
  ["zh-Hans-HK", "zh", "zh"],
  ["en-GB zh", "en", "en"],
  ["en-US@posix zh", "en", "en"],
  ["de", "en", "en"],
])("a browser set to %s gets %s, or %s where there is Traditional Chinese", (tags, without, among) => {
  expect(preferredLanguage(tags.split(" "), simplified)).toBe(without);
  expect(preferredLanguage(tags.split(" "))).toBe(among);
});

test("amounts are exact", () => {
  expect([0, 5, 95, 1950, 100000, -250].map(chips)).toEqual(["0", "0.05", "0.95", "19.50", "1,000", "−2.50"]);
  expect(chips(Number.MAX_SAFE_INTEGER)).toBe("90,071,992,547,409.91");
  expect([95, 0, -100].map(signedChips)).toEqual(["+0.95", "0", "−1"]);
  expect([500, 99900, 199900, 2550000, 1e8].map(shortChips)).toEqual(["5", "999", "1.9K", "25K", "1M"]);
});
