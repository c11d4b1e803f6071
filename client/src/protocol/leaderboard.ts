// Written by scripts/client_types.py from the server's models. Do not edit.
export type { Betting } from "./models";
export type { CurrentTurn } from "./models";
export type { Leaderboard } from "./models";
export type { LeaderboardRow } from "./models";
export const MAX_ROWS_LISTED = 24;
export type { OwnRow } from "./models";
export type { Person } from "./models";
export type { Stakes } from "./models";
export type { TableStanding } from "./models";
