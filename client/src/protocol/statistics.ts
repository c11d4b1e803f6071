// Written by scripts/client_types.py from the server's models. Do not edit.
export type { BalancePoint } from "./models";
export const MAX_CHART_POINTS = 240;
export type { Run } from "./models";
export type { Spot } from "./models";
export type { SpotResults } from "./models";
export type { Statistics } from "./models";
