import type { Crowd, Seat } from "../../protocol/socket";
import { totalOf } from "../../state/stakes";

/** A place holds an id, or is free. */
export type Places = readonly (string | undefined)[];

/**
 * `keepPlaces` returns a place for each of `wanted`. Whoever had one keeps it, and a newcomer takes the first
 * that is free.
 */
export function keepPlaces(before: Places, wanted: readonly string[], count = Infinity): Places {
  const places = before.slice(0, count).map((id) => (id && wanted.includes(id) ? id : undefined));
  for (const id of wanted.filter((one) => !places.includes(one))) {
    const free = places.indexOf(undefined);
    places[free < 0 ? places.length : free] = id;
  }
  return places;
}

/** `seatsIn` returns the listed players, with no stakes if the crowd describes another round. */
export function seatsIn(crowd: Crowd, round: string | null): Seat[] {
  if (crowd.round === round) return crowd.players;
  return crowd.players.map((seat) => ({ ...seat, stakes: {}, net: undefined }));
}

/** `leaders` returns the ids of those with most at stake. Among equals, whoever is on show stays. */
export function leaders(seats: readonly Seat[], onShow: Places, count: number): string[] {
  const shown = ({ id }: Seat) => Number(onShow.includes(id));
  return [...seats]
    .sort((a, b) => totalOf(b.stakes) - totalOf(a.stakes) || shown(b) - shown(a))
    .slice(0, count)
    .map(({ id }) => id);
}

/** `fromTheMiddle` returns the columns of a row in the order that they fill: the middle, then outwards. */
export function fromTheMiddle(count: number): number[] {
  const middle = Math.floor((count - 1) / 2);
  return Array.from({ length: count }, (_, turn) => middle + (turn % 2 ? (turn + 1) / 2 : -turn / 2));
}
