/**
 * A server may live under a path, such as `/baccarat`. The client's own paths leave that root out, and gain it
 * only where they meet the browser: in links, requests, sockets and the address bar.
 */
import { options } from "preact";

const announced = globalThis.document?.querySelector<HTMLMetaElement>("meta[name=root]")?.content;

export const ROOT = announced?.replace(/\/$/, "") ?? "";

/** Servers under different paths share an origin's storage, so each has names of its own. */
export const STORAGE_PREFIX = `baccarat${ROOT}.`;

export function withRoot(path: string): string {
  return path.startsWith("/") ? ROOT + path : path;
}

export function withoutRoot(path: string): string {
  return `${path}/`.startsWith(`${ROOT}/`) ? path.slice(ROOT.length) || "/" : path;
}

export function socketAddress(path: string): string {
  return location.origin.replace("http", "ws") + withRoot(path);
}

/** `addRootToLinks` gives the root to every link that is drawn, so that no page can forget it. */
export function addRootToLinks(): void {
  const { vnode } = options;
  options.vnode = (drawn) => {
    const props = drawn.props as { href?: unknown };
    if (drawn.type === "a" && typeof props.href === "string") props.href = withRoot(props.href);
    vnode?.(drawn);
  };
}
