/** The table's script holds only these stand-ins. A tournament's parts load at a tournament's table. */
import { onDemand } from "../../../ui/onDemand";

export const Contest = onDemand(async () => (await import("./Contest")).Contest);
export const Sidelines = onDemand(async () => (await import("./Contest")).Sidelines);
export const SecretBet = onDemand(async () => (await import("./Contest")).SecretBet);
export const TableLeaders = onDemand(async () => (await import("../TableLeaders")).TableLeaders);
