import { MAX_KEYS } from "./protocol/api";
import { keep, recall } from "./remembered";

export interface PrivateTable {
  id: string;
  key: string;
}

/**
 * `privateTables` returns the private tables that this browser has opened, latest first. Every tab shares the
 * list.
 */
export function privateTables(): PrivateTable[] {
  const stored = recall("privateTables");
  if (!Array.isArray(stored)) return [];
  return stored.filter((table) => typeof table?.id === "string" && typeof table.key === "string");
}

export function keyOf(id: string | undefined): string | undefined {
  return privateTables().find((table) => table.id === id)?.key;
}

export function rememberTable(table: PrivateTable): void {
  if (keyOf(table.id) === table.key) return;
  keep("privateTables", [table, ...privateTables().filter(({ id }) => id !== table.id)].slice(0, MAX_KEYS));
}

export function forgetTable({ id, key }: PrivateTable): void {
  keep(
    "privateTables",
    privateTables().filter((table) => table.id !== id || table.key !== key),
  );
}
