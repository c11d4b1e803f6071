export const MAX_FILE_BYTES = 256 * 2 ** 20;
export const MAX_NESTING = 32;
/**
 * These limits exceed what the largest file of bets can hold. They stop a file of empty lists from filling
 * memory.
 */
export const MAX_CONTAINERS = 5_000_000;
export const MAX_VALUES = 20_000_000;
/** The format has only whole numbers. Up to this many others are kept, so that the verdict can say where. */
export const MAX_INEXACT = 100_000;
/** A larger audit file is fetched only when the player asks, since they may be paying for data. */
export const MAX_UNASKED_BYTES = 2_000_000;
/** A shoe has at most eight decks, and a round takes at least four cards. */
export const MAX_ROUNDS = 104;
