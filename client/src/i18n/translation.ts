import { options } from "preact";

/**
 * `Drawn` is a virtual node, with the fields that Preact's add-ons read: its parent, its children and its DOM
 * node.
 */
interface Drawn {
  type: unknown;
  props: unknown;
  __: Drawn | null;
  __k: (Drawn | null)[] | null;
  __e: ChildNode | null;
}

/** `partsOf` returns the elements and texts directly inside `parent`, whatever components lie between. */
function partsOf(parent: Drawn): Drawn[] {
  return (parent.__k ?? []).flatMap((child) => {
    if (typeof child?.type === "function") return partsOf(child);
    return child?.__e ? [child] : [];
  });
}

/** `restore` puts Preact's own nodes back in `element`, in place of a translator's. */
function restore(element: Node, parts: readonly Drawn[]): void {
  const own = new Set(parts.map((part) => part.__e));
  for (const node of [...element.childNodes]) {
    if (!own.has(node) && (node instanceof Text || node.nodeName === "FONT")) node.remove();
  }
  let place = element.firstChild;
  for (const { __e: node, props } of parts) {
    if (node instanceof Text && node.data !== String(props)) node.data = String(props);
    while (place && !own.has(place)) place = place.nextSibling;
    if (node === place) place = place?.nextSibling ?? null;
    else if (node) element.insertBefore(node, place);
  }
}

/**
 * A browser's page translation swaps text nodes for its own, and Preact goes on writing to those that have left
 * the page. So an element whose content changes gets its own nodes back, for the browser to translate afresh.
 * The others keep their translation.
 */
export function surviveTranslation(): void {
  const contents = new WeakMap<Node, unknown[]>();
  const redrawn = new Set<Drawn>();

  const check = () => {
    for (const drawn of redrawn) {
      const element = drawn.__e;
      if (!element) continue;
      const parts = partsOf(drawn);
      const content = parts.flatMap((part) => (part.type ? [part.__e] : [part.__e, part.props]));
      const before = contents.get(element) ?? content;
      contents.set(element, content);
      if (before.length !== content.length || before.some((item, at) => item !== content[at])) {
        restore(element, parts);
      }
    }
    redrawn.clear();
  };

  const { diffed } = options;
  options.diffed = (vnode) => {
    diffed?.(vnode);
    let drawn = vnode as unknown as Drawn | null;
    while (drawn && typeof drawn.type !== "string") drawn = drawn.__;
    if (!drawn) return;
    if (!redrawn.size) queueMicrotask(check);
    redrawn.add(drawn);
  };
}
