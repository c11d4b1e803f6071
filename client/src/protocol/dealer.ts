// Written by scripts/client_types.py from the server's models. Do not edit.
export type { DealersRound } from "./models";
export type { DealersTable } from "./models";
export type { Entering } from "./models";
export type { Hand } from "./models";
export const MAX_CARDS_SENT = 100;
export const MAX_REASON_CHARACTERS = 200;
export type { NextCard } from "./models";
export type { Settling } from "./models";
export type { Voiding } from "./models";
