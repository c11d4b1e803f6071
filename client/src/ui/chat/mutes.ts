import type { Person } from "../../protocol/parts";
import { remembered } from "../../remembered";

/** Past this many mutes, the oldest mute is forgotten. */
const MAX_MUTES = 200;

const isPerson = (stored: Partial<Person> | null) =>
  [stored?.id, stored?.name, stored?.tag].every((field) => typeof field === "string");

/** `mutes` holds the people whose lines and reactions this device leaves out, at every table. */
export const mutes = remembered<readonly Person[]>(
  "mutes",
  [],
  (stored) => Array.isArray(stored) && stored.every(isPerson),
);

export function isMuted(person: Person): boolean {
  return mutes.value.some(({ id }) => id === person.id);
}

export function setMuted({ id, name, tag }: Person, muted: boolean): void {
  const others = mutes.value.filter((person) => person.id !== id);
  mutes.value = muted ? [...others, { id, name, tag }].slice(-MAX_MUTES) : others;
}
