/**
 * This file holds the oldest browsers that the client is built for, and what its stylesheets need in order to
 * work there.
 */
import postcss, { type AtRule, type Container, type Plugin, type Root, type Rule } from "postcss";

export const OLDEST_CHROMIUM = 85;
export const TARGET = [`chrome${OLDEST_CHROMIUM}`, "firefox89", "safari15"];

/** Only a browser before Chromium 105 meets the first condition, and one before 108 the second. */
export const NO_CONTAINERS = "not (container-type: size)";
export const NO_DVH = "not (height: 1dvh)";

const MOVES = ["translate", "rotate", "scale"];

/**
 * `withoutIs` turns `a :is(b, c)` into `a b, a c`. Vite's own `:-webkit-any` would outrank other rules in
 * today's Chromium.
 */
function withoutIs(selector: string): string[] {
  const found = /:is\(((?:[^()]|\([^()]*\))*)\)/.exec(selector);
  if (!found) return [selector];
  const choices = postcss.list.comma(found[1] ?? "");
  return choices.flatMap((choice) => withoutIs(selector.replace(found[0], () => choice)));
}

function transformFunction(move: string, value: string): string {
  const parts = postcss.list.space(value);
  return value === "none" ? "" : `${move}${parts.length > 2 ? "3d" : ""}(${parts.join(", ")})`;
}

/** `joinMoves` joins `translate`, `rotate` and `scale` into one `transform`. */
function joinMoves(rule: Rule): void {
  const functions: string[] = [];
  for (const move of MOVES) {
    rule.walkDecls(move, (declaration) => {
      functions.push(transformFunction(move, declaration.value));
      // Chromium 104 to 107 would otherwise move the element twice.
      declaration.value = "none";
    });
  }
  if (!functions.length) return;
  rule.walkDecls("transform", ({ value }) => void functions.push(value));
  rule.append({ prop: "transform", value: functions.join(" ").trim() || "none", source: rule.source });
}

/**
 * After each block that `rewrite` would change, `addFallbacks` adds the rewritten copy for browsers that meet
 * `condition`.
 */
function addFallbacks(parent: Container, condition: string, rewrite: (copy: AtRule) => void): void {
  for (const block of [...(parent.nodes ?? [])]) {
    if (block.type === "atrule" && ["media", "supports"].includes(block.name)) {
      addFallbacks(block, condition, rewrite);
      continue;
    }
    const copy = postcss.atRule({ name: "supports", params: condition, source: block.source });
    const before = copy.append(block.clone()).toString();
    rewrite(copy);
    if (copy.toString() !== before) block.after(copy);
  }
}

/** The window stands in for a container, which on the big screen is nearly as wide. */
function measureTheWindow(copy: AtRule): void {
  copy.walkAtRules("container", (query) => {
    query.assign({ name: "media", params: query.params.replace(/^[\w-]+ /, "") });
  });
  copy.replaceValues(/(?<=\d)cqw\b/g, "vw");
}

function spellTheOldWay(copy: AtRule): void {
  copy.walkAtRules("layer", (layer) => void layer.replaceWith(layer.nodes ?? []));
  copy.replaceValues(/(?<=\d)dvh\b/g, "vh");
  copy.walkDecls(/^(align|justify)-(content|items|self)$/, (alignment) => {
    alignment.value = alignment.value.replace(/^(start|end)$/, "flex-$1");
  });
  copy.walkRules((rule) => {
    rule.selector = rule.selector.replaceAll(":focus-visible", ":focus");
    joinMoves(rule);
  });
}

/** The table page depends on true containers, and tells a browser without them that it is too old. */
export const needsContainers = (file: string) => /pages[\\/]table[\\/]/.test(file);

export const fallbacks: Plugin = {
  postcssPlugin: "fallbacks",
  OnceExit(root: Root) {
    root.walkRules((rule) => {
      rule.selectors = rule.selectors.flatMap(withoutIs);
    });
    if (!needsContainers(root.source?.input.file ?? "")) addFallbacks(root, NO_CONTAINERS, measureTheWindow);
    addFallbacks(root, NO_DVH, spellTheOldWay);
  },
};
