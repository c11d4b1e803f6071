import { t } from "../locales/en/realCards";
import type { Table } from "./reduce";

/** The line under the cards has room for this much of a reason. The log has all of it. */
const REASON_SHOWN = 48;

export const isReal = ({ rules }: Pick<Table, "rules">) => rules.shoe === "real";

/** `voidReason` returns why the last round was voided, until the round that takes its number is dealt. */
export function voidReason({ slip, shoe, previous_shoe, results, phase }: Table): string | null {
  const latest = slip?.shoe === shoe && shoe !== previous_shoe && slip?.number === results.length + 1;
  return latest && phase !== "dealing" ? (slip?.reason ?? null) : null;
}

/** `slipNote` says that the dealer put something right in this round, or just before it. */
export function slipNote(table: Table): string | null {
  if (table.slip?.reason === null && table.slip.round === table.round) return t("corrected");
  return table.phase === "betting" && voidReason(table) ? t("lastVoided") : null;
}

/** `waitingForDealer` returns what to say between the rounds of a real table. */
export function waitingForDealer(table: Table): { what: string; why?: string } {
  const reason = [...(voidReason(table) ?? "")];
  if (!reason.length) return { what: t("waiting") };
  const brief = reason.slice(0, REASON_SHOWN).join("") + (reason.length > REASON_SHOWN ? "…" : "");
  return { what: t("voided"), why: `\u2068${brief}\u2069${table.scoreboard ? "" : ` · ${t("returned")}`}` };
}
