import { effect, type Signal, signal } from "@preact/signals";
import { STORAGE_PREFIX } from "./root";

type Store = "localStorage" | "sessionStorage";

/**
 * `recall` returns what is stored under `name` at this moment. It is null if there is nothing, or storage is
 * refused.
 */
export function recall(name: string, storage: Store = "localStorage"): unknown {
  try {
    return JSON.parse(globalThis[storage].getItem(STORAGE_PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

export function keep(name: string, value: unknown, storage: Store = "localStorage"): void {
  try {
    globalThis[storage].setItem(STORAGE_PREFIX + name, JSON.stringify(value));
  } catch {}
}

/**
 * `remembered` returns a signal that outlives the page. Where storage is refused, or holds something that
 * `valid` does not accept, it starts from `initial`. Nothing is stored until the value is changed.
 */
export function remembered<T>(
  name: string,
  initial: T,
  valid: (stored: unknown) => boolean = (stored) => typeof stored === typeof initial,
  storage: Store = "localStorage",
): Signal<T> {
  const stored = recall(name, storage);
  let last = initial;
  try {
    if (stored !== null && valid(stored)) last = stored as T;
  } catch {}
  const value = signal(last);
  effect(() => {
    if (value.value === last) return;
    last = value.value;
    keep(name, last, storage);
  });
  return value;
}
