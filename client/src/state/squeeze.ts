import type { CardDealt } from "../protocol/socket";
import type { Table } from "./reduce";

/**
 * `squeezable` returns the cards that the table is still setting time aside for: the first four together,
 * then each third card.
 */
export function squeezable(table: Table): CardDealt[] {
  if (table.phase !== "dealing" || !table.squeeze_ms) return [];
  return table.cards.length > 4 ? table.cards.slice(-1) : table.cards;
}

/**
 * `conceal` returns the table with the cards at `indexes` face down, and without anything that follows from
 * them.
 */
export function conceal(table: Table, indexes: readonly number[]): Table {
  if (!indexes.length) return table;
  const down = table.cards.filter(({ index }) => indexes.includes(index));
  const cards = table.cards.map((card) => ({
    ...card,
    card: down.includes(card) ? "" : card.card,
    total: down.some(({ hand, index }) => hand === card.hand && index <= card.index) ? 0 : card.total,
    calls: down.some(({ index }) => index <= card.index) ? [] : card.calls,
  }));
  return { ...table, cards };
}
