import { effect, type Signal, signal } from "@preact/signals";

/**
 * A signal that outlives the page. Where storage is refused, or holds something that `valid` does not
 * accept, it starts from `initial`. Nothing is stored until the value is changed.
 */
export function remembered<T>(
  name: string,
  initial: T,
  valid: (stored: unknown) => boolean = (stored) => typeof stored === typeof initial,
  storage: "localStorage" | "sessionStorage" = "localStorage",
): Signal<T> {
  const key = `baccarat.${name}`;
  let last = initial;
  try {
    const stored: unknown = JSON.parse(globalThis[storage].getItem(key) ?? "null");
    if (stored !== null && valid(stored)) last = stored as T;
  } catch {}
  const value = signal(last);
  effect(() => {
    if (value.value === last) return;
    last = value.value;
    try {
      globalThis[storage].setItem(key, JSON.stringify(last));
    } catch {}
  });
  return value;
}
