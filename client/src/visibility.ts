import { signal } from "@preact/signals";
import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";

/** `pageVisible` is false while the tab is in the background or the phone is locked. */
export const pageVisible = signal(!document.hidden);
document.addEventListener("visibilitychange", () => {
  pageVisible.value = !document.hidden;
});

/** `useWakeLock` keeps the display on where the browser allows it, which is not on plain HTTP. */
export function useWakeLock(wanted = true): void {
  // The browser lets go of the lock when the page is hidden, so it is asked for again on each return.
  const needed = wanted && pageVisible.value;
  useEffect(() => {
    const lock = needed ? navigator.wakeLock?.request("screen").catch(() => null) : null;
    return () => void lock?.then((held) => held?.release());
  }, [needed]);
}

/** `useInView` says whether someone can see this element now. */
export function useInView(element: RefObject<Element | null>): boolean {
  const [inView, setInView] = useState(false);
  useEffect(() => {
    const watcher = new IntersectionObserver((changes) => setInView(!!changes.at(-1)?.isIntersecting));
    if (element.current) watcher.observe(element.current);
    return () => watcher.disconnect();
  }, [element]);
  return inView && pageVisible.value;
}
