import { useEffect, useState } from "preact/hooks";

/**
 * `useLater` returns `value` once it has stood for `ms`, and the one before it until then. A result changes most
 * of a table, and a phone stutters unless the parts take turns.
 */
export function useLater<Value>(value: Value, ms: number): Value {
  const [later, setLater] = useState(() => value);
  useEffect(() => {
    const timer = setTimeout(() => setLater(() => value), ms);
    return () => clearTimeout(timer);
  }, [value, ms]);
  return later;
}
