import type { Stakes } from "../protocol/parts";
import { CHIP, MAIN_SPOTS, type SettledBet, type Spot } from "../protocol/rules";
import type { Table } from "./reduce";

const CHIPS_IN_TRAY = 5;

/** `CHIP_VALUES` holds 1, 5, 25, 100, 500, 1,000, 5,000, 25,000 and so on, in hundredths. */
export const CHIP_VALUES = [1, 1e3, 1e6, 1e9].flatMap((scale) =>
  [1, 5, 25, 100, 500].map((value) => value * scale * CHIP),
);

export type Limits = Pick<Table, "min_bet" | "max_bet" | "max_side_bet">;

export const stakeEntries = (stakes: Stakes) => Object.entries(stakes) as [Spot, number][];

export function totalOf(stakes: Stakes): number {
  return stakeEntries(stakes).reduce((total, [, stake]) => total + stake, 0);
}

export function stakesOf(bets: readonly SettledBet[]): Stakes {
  return Object.fromEntries(bets.map(({ spot, stake }) => [spot, stake]));
}

export function sameStakes(one: Stakes, other: Stakes): boolean {
  return stakeEntries({ ...one, ...other }).every(([spot]) => one[spot] === other[spot]);
}

/** `largestOf` returns the largest of the given stakes on each spot. */
export function largestOf(several: readonly Stakes[]): Stakes {
  return Object.fromEntries(several.flatMap(stakeEntries).sort(([, one], [, other]) => one - other));
}

export function maxOn(spot: Spot, limits: Limits): number {
  return MAIN_SPOTS.some((main) => main === spot) ? limits.max_bet : limits.max_side_bet;
}

/**
 * `trayChips` returns the table's minimum, then the usual chips above it, so that any one chip is a legal
 * bet.
 */
export function trayChips({ min_bet, max_bet }: Limits): number[] {
  const larger = CHIP_VALUES.filter((value) => value > min_bet && value <= max_bet);
  return [min_bet, ...larger].slice(0, CHIPS_IN_TRAY);
}

/** `stackOf` returns a stake as a dealer would stack it, from the bottom up. */
export function stackOf(stake: number, most: number): number[] {
  const stack: number[] = [];
  let left = stake;
  for (const value of [...CHIP_VALUES].reverse()) {
    for (; left >= value && stack.length < most; left -= value) stack.push(value);
  }
  return stack;
}

export function netOf(bets: readonly SettledBet[]): number {
  return bets.reduce((net, bet) => net + bet.returned - bet.stake, 0);
}
