import { signal } from "@preact/signals";
import { keyOf } from "./privateTables";
import { withoutRoot, withRoot } from "./root";

/** `address` is the page's address, without the root. A component that reads it is redrawn when it changes. */
export const address = signal(shownAddress());

function shownAddress(): URL {
  const url = new URL(globalThis.location?.href ?? "http://localhost/");
  url.pathname = withoutRoot(url.pathname);
  return url;
}

export function navigate(to: string, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", withRoot(to));
  readAddress();
}

/**
 * `readAddress` takes up the browser's address. A private table's address gets its key back, if this browser
 * knows it.
 */
export function readAddress(): void {
  const key = keyOf(tableIn(withoutRoot(location.pathname)));
  if (key && !new URLSearchParams(location.search).has("key")) showKey(key);
  else address.value = shownAddress();
}

/** `showKey` puts `key` in the page's address, from which its links and requests take it. */
export function showKey(key: string): void {
  const url = new URL(location.href);
  if (url.searchParams.get("key") === key) return;
  url.searchParams.set("key", key);
  history.replaceState(history.state, "", url.href);
  address.value = shownAddress();
}

/** `tableIn` returns the id of the table that a page or a route belongs to, where its path names one. */
export function tableIn(path: string): string | undefined {
  return /^(?:\/api)?\/tables\/([^/?#]+)/.exec(path)?.[1];
}

export function query(name: string): string | null {
  return address.value.searchParams.get(name);
}

/** `streamToken` returns the token of a stream's link. It stays in the address, which is all that OBS keeps. */
export function streamToken(): string {
  return /^#([0-9a-f]+)/.exec(address.value.hash)?.[1] ?? "none";
}

/** `withKey` returns `path` with this page's `key`, which everything that belongs to a private table needs. */
export function withKey(path: string): string {
  const key = address.peek().searchParams.get("key");
  const url = new URL(path, address.peek());
  if (key === null || url.searchParams.has("key") || url.origin !== address.peek().origin) return path;
  url.searchParams.set("key", key);
  return path.startsWith("http") ? url.href : url.pathname + url.search + url.hash;
}

export type PageProps<Name extends string = never> = { params: Record<Name, string> };

/**
 * `matchPath` returns the values of `pattern`'s `:name` segments in `path`, or null if the path does not
 * match.
 */
export function matchPath(pattern: string, path: string): Record<string, string> | null {
  const wanted = pattern.split("/").filter(Boolean);
  const given = path.split("/").filter(Boolean);
  if (wanted.length !== given.length) return null;
  const params: Record<string, string> = {};
  for (const [place, segment] of given.entries()) {
    const part = wanted[place] as string;
    if (part.startsWith(":")) {
      try {
        params[part.slice(1)] = decodeURIComponent(segment);
      } catch {
        return null;
      }
    } else if (part !== segment) return null;
  }
  return params;
}
