// Written by scripts/client_types.py from the server's models. Do not edit.
export const CHIP = 100;
export type { Club } from "./models";
export type { ClubEdit } from "./models";
export type { ClubSettings } from "./models";
export const MAX_AMOUNT = 9007199254740991;
export const MAX_ANNOUNCEMENT_CHARACTERS = 200;
export type { Recovery } from "./models";
export type { Visitor } from "./models";
