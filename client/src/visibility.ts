import { signal } from "@preact/signals";
import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";

/** False while the tab is in the background or the phone is locked. */
export const pageVisible = signal(!document.hidden);
document.addEventListener("visibilitychange", () => {
  pageVisible.value = !document.hidden;
});

/** Whether someone can see this element now. */
export function useInView(element: RefObject<Element | null>): boolean {
  const [inView, setInView] = useState(false);
  useEffect(() => {
    const watcher = new IntersectionObserver((changes) => setInView(!!changes.at(-1)?.isIntersecting));
    if (element.current) watcher.observe(element.current);
    return () => watcher.disconnect();
  }, [element]);
  return inView && pageVisible.value;
}
