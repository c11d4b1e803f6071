import type { Result } from "../../protocol/parts";
import type { Colour } from "../../protocol/rules";

/** `DERIVED_ROADS` is in the order of the server's `derived` and `ask`. */
export const DERIVED_ROADS = ["eye", "small", "cockroach"] as const;

export type DerivedRoad = (typeof DERIVED_ROADS)[number];
export type RoadName = "bead" | "big" | DerivedRoad;

/**
 * `Cell` is one mark, where the server put it. Only the Big Road has `ties`, and only a derived road a
 * `colour`.
 */
export interface Cell {
  column: number;
  row: number;
  result: Result;
  ties?: number;
  colour?: Colour;
}

/** `cellsOf` returns a road's marks, oldest first. */
export function cellsOf(road: RoadName, results: readonly Result[]): Cell[] {
  const cells = new Map<string, Cell>();
  for (const result of results) {
    const { bead, big, derived } = result.marks;
    const mark = road === "bead" ? bead : road === "big" ? big : derived[DERIVED_ROADS.indexOf(road)];
    if (!mark) continue;
    const [column, row, extra] = mark;
    const place = `${column} ${row}`;
    const kept = result.winner === "tie" ? cells.get(place)?.result : undefined;
    cells.set(place, {
      column,
      row,
      result: kept ?? result,
      ...(typeof extra === "number" ? { ties: extra } : { colour: extra }),
    });
  }
  return [...cells.values()];
}
