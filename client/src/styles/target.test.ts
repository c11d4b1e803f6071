import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { CompatData, Identifier } from "@mdn/browser-compat-data";
import { transform } from "lightningcss";
import postcss, { AtRule, type Node, type Root } from "postcss";
import { expect, test } from "vitest";
import { fallbacks, NO_CONTAINERS, NO_DVH, OLDEST_CHROMIUM } from "../../vite.target";

const { css }: CompatData = createRequire(import.meta.url)("@mdn/browser-compat-data");
const SOURCE = new URL("../", import.meta.url);
const ON_TELEVISIONS =
  /^(styles|ui|pages.(lobby|screen|tournament.(screen|Room|Rivals|TableTile|TournamentList)))\b.*\.css$/;

/** A browser without these features loses only polish. */
const POLISH =
  /^(accent-color|contain|forced-color-adjust|scrollbar-\w+|text-underline-offset|text-wrap|color-scheme)$/;
/** Each of these features is followed by a copy that does without it. */
const COPIED =
  /^(@layer|@container|container(-\w+)?|translate|rotate|scale|:focus-visible|dvh|cqw|.*: (start|end))$/;

const lower = (text: string) => postcss([fallbacks]).process(text, { from: "a.css" }).css;
const squeezed = (text: string) => text.replace(/\s+|;(?=\s*})/g, "");

function tooNew(feature: Identifier | undefined): boolean {
  const versions = [feature?.__compat?.support.chrome ?? []].flat().map((one) => String(one.version_added));
  const oldest = Math.min(...versions.map((version) => Number(version.replace("≤", "")) || Infinity));
  return versions.length > 0 && oldest > OLDEST_CHROMIUM;
}

/**
 * `guarded` says whether its author has put this under an `@supports`, and so has thought of the browsers
 * without it.
 */
function guarded(node: Node | undefined): boolean {
  const own =
    node instanceof AtRule && node.name === "supports" && ![NO_DVH, NO_CONTAINERS].includes(node.params);
  return own || (!!node?.parent && guarded(node.parent as Node));
}

/** `unsupported` returns what a stylesheet, as it is built, asks of the oldest Chromium in vain. */
function unsupported(text: string): string[] {
  const targets = { chrome: OLDEST_CHROMIUM << 16 };
  const built = transform({ filename: "a.css", code: Buffer.from(lower(text)), targets });
  const root: Root = postcss.parse(built.code.toString());
  const found = new Set<string>();
  root.walk((node) => {
    if (guarded(node)) return;
    const check = (name: string, feature?: Identifier) => tooNew(feature) && found.add(name);
    const each = (text: string, pattern: RegExp) =>
      Array.from(text.matchAll(pattern), ([, word = ""]) => word);
    if (node.type === "atrule") check(`@${node.name}`, css["at-rules"]?.[node.name]);
    if (node.type === "rule" && !node.selector.includes(":-webkit-any")) {
      for (const name of each(node.selector.replaceAll(":not(:is(", ":not(("), /:([a-z-]+)/g)) {
        check(`:${name}`, css.selectors?.[name]);
      }
    }
    if (node.type !== "decl") return;
    const property = css.properties?.[node.prop];
    if (POLISH.test(node.prop) || COPIED.test(node.prop)) return;
    check(node.prop, property);
    for (const word of each(node.value, /(?<![\w-])([a-z][a-z-]*)/g)) {
      check(`${node.prop}: ${word}`, property?.[word]);
    }
    for (const name of each(node.value, /([a-z-]+)\(/g)) {
      check(`${name}()`, css.types?.[name] ?? css.types?.color?.[name]);
    }
    for (const unit of each(node.value, /\d([dsl]v(?:[whib]|min|max)|cq[a-z]+|r?lh)\b/g)) found.add(unit);
  });
  return [...found].filter((name) => !COPIED.test(name));
}

test("the stylesheets of the lobby and the big screen stay within the oldest Chromium", () => {
  const files = readdirSync(SOURCE, { recursive: true, encoding: "utf8" }).filter((file) =>
    ON_TELEVISIONS.test(file),
  );
  expect(files.length).toBeGreaterThan(20);
  const faults = files.flatMap((file) =>
    unsupported(readFileSync(new URL(file, SOURCE), "utf8")).map((name) => `${file}: ${name}`),
  );
  expect(faults).toEqual([]);
});

test.each([
  ["a { aspect-ratio: 1 }", "aspect-ratio"],
  ["a:has(b) { top: 0 }", ":has"],
  ["a { grid-template-rows: subgrid }", "grid-template-rows: subgrid"],
  ["a { color: color-mix(in srgb, var(--a), red) }", "color-mix()"],
  ["a { inset: var(--a) }", "inset"],
  ["a { top: 1svh }", "svh"],
  ["@starting-style { a { top: 0 } }", "@starting-style"],
])("%s is found out", (text, name) => {
  expect(unsupported(text)).toEqual([name]);
});

test.each([
  ["a{--b:calc(9dvh/2)}", NO_DVH, "a{--b:calc(9vh/2)}"],
  ["@layer base{a:focus-visible{top:0}}", NO_DVH, "a:focus{top:0}"],
  ["a{scale:2;translate:0 1em}", NO_DVH, "a{scale:none;translate:none;transform:translate(0,1em)scale(2)}"],
  ["@container b (min-width:1em){a{top:2cqw}}", NO_CONTAINERS, "@media(min-width:1em){a{top:2vw}}"],
])("%s is kept, and followed by its fallback", (text, condition, fallback) => {
  expect(squeezed(lower(text))).toBe(squeezed(`${text}@supports ${condition}{${fallback}}`));
});
