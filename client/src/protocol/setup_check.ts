// Written by scripts/client_types.py from the server's models. Do not edit.
export type { Check } from "./models";
export type { Finding } from "./models";
export type { SetupCheck } from "./models";
