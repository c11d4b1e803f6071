import { expect, test } from "vitest";
import { LANGUAGES } from "./language";

type Strings = Record<string, string>;
type Feature = { feature: string; english: Strings };
const english = import.meta.glob<Feature>("../locales/en/*.ts", { eager: true, import: "t" });
const files = import.meta.glob<Strings>("../locales/*/*.json", { eager: true, import: "default" });
const folders = [...new Set(Object.keys(files).map((path) => path.split("/")[2]))];

const placeholders = (text: string) => [...new Set(text.match(/(?<=\{)\w+(?=\})/g))].sort().join(", ");

function faults(source: Strings, translation: Strings = {}): string[] {
  return Object.keys({ ...source, ...translation }).flatMap((key) => {
    const [wanted, given] = [source[key], translation[key]];
    if (!wanted) return `"${key}" has no English`;
    if (!given) return `missing "${key}": ${JSON.stringify(wanted)}`;
    if (placeholders(wanted) !== placeholders(given)) {
      return `"${key}" has the placeholders (${placeholders(given)}) and needs (${placeholders(wanted)})`;
    }
    return wanted === given && /[a-z]{3,} [a-z]{3,}/.test(wanted) ? `"${key}" is still in English` : [];
  });
}

test("each feature is named as its file is", () => {
  for (const [path, { feature }] of Object.entries(english)) expect(path).toBe(`../locales/en/${feature}.ts`);
});

test.each(folders)("locales/%s/language.json has a name and a well-formed tag", (folder) => {
  const { name, tag } = LANGUAGES.find((one) => one.folder === folder) ?? {};
  expect(name).toBeTruthy();
  expect(Intl.getCanonicalLocales(tag)).toEqual([tag]);
});

test.each(folders.filter((folder) => folder !== "en"))("locales/%s is complete", (folder) => {
  const found = Object.values(english).flatMap(({ feature, english }) =>
    faults(english, files[`../locales/${folder}/${feature}.json`]).map(
      (fault) => `${feature}.json: ${fault}`,
    ),
  );
  for (const path of Object.keys(files)) {
    const [, , owner, name] = path.replace(/\.json$/, "").split("/");
    const known = name === "language" || `../locales/en/${name}.ts` in english;
    if (owner === folder && !known) found.push(`${name}.json has no English file`);
  }
  expect(found.length, `\n${found.join("\n")}\n`).toBe(0);
});

test("each fault of a translation is named", () => {
  const en = { gone: "Gone", bare: "{count} left", same: "Place your bets", fine: "{name} wins" };
  const zh = { bare: "剩余", same: "Place your bets", fine: "{name}赢", extra: "多" };
  expect(faults(en, zh)).toEqual([
    'missing "gone": "Gone"',
    '"bare" has the placeholders () and needs (count)',
    '"same" is still in English',
    '"extra" has no English',
  ]);
});
