import { t as chartText } from "../../locales/en/chart";
import { t } from "../../locales/en/sheet";
import type { PayLine } from "../../protocol/learn";

/** `span` returns totals in a row: "0 to 5", or "6 or 7". */
export function span(totals: readonly number[]): string {
  const ends = { first: totals[0] ?? "", last: totals.at(-1) ?? "" };
  return chartText(totals.length > 2 ? "span" : "either", ends);
}

/**
 * `drawsAndStands` returns the totals on which a hand draws and stands, from a list that is indexed by total.
 */
export function drawsAndStands(draws: readonly boolean[]): { draws: string; stands: string } {
  const where = (wanted: boolean) => span([...draws.keys()].filter((total) => draws[total] === wanted));
  return { draws: where(true), stands: where(false) };
}

export function commissionRate(basisPoints: number): string {
  return `${basisPoints / 100}%`;
}

/** `paySentence` returns a phrase such as "1 to 1, less 5% commission" or "Both hands: 200 to 1". */
export function paySentence(line: PayLine): string {
  const odds = line.wins ? t("toOne", { wins: line.wins, to: line.to }) : t("returned");
  const pays = line.commission_bp
    ? t("lessCommission", { odds, commission: commissionRate(line.commission_bp) })
    : odds;
  if (line.case === "win") return pays;
  return t("inCase", { case: t(`case_${line.case}`, { margin: line.margin ?? "" }), pays });
}
