import { expect, test } from "vitest";
import { chips, shortChips, signedChips } from "./format";
import { language, preferredLanguage } from "./language";
import { defineText } from "./text";

type Strings = Record<string, Record<string, string>>;
const modules = import.meta.glob<Record<string, { strings?: Strings }>>("../locales/en/*.ts", {
  eager: true,
});

const placeholders = (text: string) => [...new Set(text.match(/\{\w+\}/g))].sort().join();

function faults({ en = {}, zh = {} }: Strings): string[] {
  return Object.keys({ ...en, ...zh }).filter((key) => {
    const [english, chinese] = [en[key], zh[key]];
    if (!english || !chinese || placeholders(english) !== placeholders(chinese)) return true;
    return english === chinese && /[a-z]{3,} [a-z]{3,}/.test(english);
  });
}

test.each(Object.entries(modules))("%s has every string and placeholder in both languages", (_, module) => {
  const texts = Object.values(module).flatMap((exported) => (exported.strings ? [exported.strings] : []));
  expect(texts).not.toEqual([]);
  expect(texts.flatMap(faults)).toEqual([]);
});

test("a missing string, a missing placeholder and an untranslated sentence are found", () => {
  const en = { gone: "Gone", bare: "{count} left", same: "Place your bets", fine: "{name} wins" };
  const zh = { bare: "剩余", same: "Place your bets", fine: "{name}赢", extra: "多" };
  expect(faults({ en, zh })).toEqual(["gone", "bare", "same", "extra"]);
});

test("text follows the language and the count, and values stay as they are", () => {
  const t = defineText({
    en: { cards: "{name}: {count} card|{name}: {count} cards" },
    zh: { cards: "{name}：{count} 张" },
  });
  language.value = "en";
  expect(t("cards", { name: "a|{count}$&", count: 1 })).toBe("a|{count}$&: 1 card");
  expect(t("cards", { name: "a", count: 0 })).toBe("a: 0 cards");
  language.value = "zh";
  expect(t("cards", { name: "a", count: 2 })).toBe("a：2 张");
});

test("each count in a string chooses its own word, and so does a written amount", () => {
  const t = defineText({
    en: { won: "{bets} {bets|bet|bets} won {amount} {amount|chip|chips}" },
    zh: { won: "{bets} 注赢得 {amount} 筹码" },
  });
  language.value = "en";
  expect(t("won", { bets: 1, amount: chips(100000) })).toBe("1 bet won 1,000 chips");
  expect(t("won", { bets: 2, amount: chips(100) })).toBe("2 bets won 1 chip");
  expect(t("won", { bets: 0, amount: chips(150) })).toBe("0 bets won 1.50 chips");
  expect(t("won", { bets: 1, amount: chips(-100) })).toBe("1 bet won −1 chip");
});

test("the browser's first known language is chosen", () => {
  expect(preferredLanguage(["fr", "zh-TW", "en"])).toBe("zh");
  expect(preferredLanguage(["en-GB", "zh"])).toBe("en");
  expect(preferredLanguage(["de"])).toBe("en");
});

test("amounts are exact", () => {
  expect([0, 5, 95, 1950, 100000, -250].map(chips)).toEqual(["0", "0.05", "0.95", "19.50", "1,000", "−2.50"]);
  expect(chips(Number.MAX_SAFE_INTEGER)).toBe("90,071,992,547,409.91");
  expect([95, 0, -100].map(signedChips)).toEqual(["+0.95", "0", "−1"]);
  expect([500, 99900, 199900, 2550000, 1e8].map(shortChips)).toEqual(["5", "999", "1.9K", "25K", "1M"]);
});
