import { api } from "../../net/api";
import type { HostedTable, TableEdit } from "../../protocol/console";

export const nameOf = (table: HostedTable) => table.setup.name || table.id;

export const routeOf = (table: HostedTable) => `/api/console/tables/${table.id}`;

/** `pageOf` returns the table's own page, or one under it, with its key. */
export function pageOf(table: HostedTable, under = ""): string {
  return `/tables/${table.id}${under}${table.code ? `?key=${table.code}` : ""}`;
}

export function editTable(table: HostedTable, edit: Partial<TableEdit>): Promise<HostedTable> {
  return api(routeOf(table), "PATCH", edit);
}
