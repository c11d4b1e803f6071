/**
 * This file remembers a seed that is pledged and not yet handed in. One missing seed spoils a shoe's or a round's proof
 * for everyone.
 */
import { remembered } from "../../remembered";

export interface OwedSeed {
  table: string;
  shoe: string;
  /** `socket` is the address of the table's socket, with its key. */
  socket: string;
}

const isOwedSeed = (stored: unknown) =>
  ["table", "shoe", "socket"].every((field) => typeof Object(stored)[field] === "string");

export const owedSeed = remembered<OwedSeed | null>("witness.owed", null, isOwedSeed);

export function clearOwedSeed(shoe: string): void {
  if (owedSeed.peek()?.shoe === shoe) owedSeed.value = null;
}
