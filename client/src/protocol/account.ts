// Written by scripts/client_types.py from the server's models. Do not edit.
export type { BotToken } from "./models";
export type { BotTokens } from "./models";
export type { Credentials } from "./models";
export type { Link } from "./models";
export type { LinkToken } from "./models";
export const MAX_BOT_TOKENS = 20;
export const MAX_PASSWORD_CHARACTERS = 256;
export const MIN_PASSWORD_CHARACTERS = 8;
export type { NewBotToken } from "./models";
export type { NewCredentials } from "./models";
export type { OneUseLink } from "./models";
