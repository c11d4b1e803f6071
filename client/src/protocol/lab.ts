// Written by scripts/client_types.py from the server's models. Do not edit.
export const LAB_SESSIONS = 2000;
export type { Lab } from "./models";
export const MAX_LAB_CHIPS = 100000;
export const MAX_LAB_HANDS = 1000;
export const MAX_LAB_SEED = 999999999;
export const MAX_LAB_SYSTEMS = 2;
export const MIN_LAB_CHIPS = 10;
export type { Measured } from "./models";
export type { Spot } from "./models";
export type { Spread } from "./models";
export type { SystemName } from "./models";
export type { SystemResult } from "./models";
