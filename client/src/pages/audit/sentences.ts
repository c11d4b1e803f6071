import type { Finding } from "../../fairness/findings";
import { MAX_FILE_BYTES, MAX_NESTING } from "../../fairness/limits";
import type { Outcome, Report } from "../../fairness/verifier/audit";
import { t } from "../../locales/en/audit";
import { t as witnessText } from "../../locales/en/witness";
import { witnessSentence } from "../../ui/witness/Findings";

export function findingSentence(finding: Finding<string>): string {
  const { code, says, should } = finding;
  if (code === "early_end") {
    const why = `ended_${says}`;
    return t(code, { why: t.has(why) ? t(why as "ended_idle") : String(says) });
  }
  if (code === "seeds_missing" || code === "round_seeds_missing" || code === "seeds_missing_in_restore")
    return t(code, { seeds: String(says), pledges: String(should) });
  if (code === "voided") return t(code, { count: Number(says) });
  if (witnessText.has(code)) return witnessSentence(finding);
  return t(t.has(code) ? (code as "missing") : "unknownFinding");
}

export function unreadableSentence({ cause, detail }: Exclude<Outcome, Report>): string {
  return t(`cause_${cause}`, { detail, megabytes: MAX_FILE_BYTES / 2 ** 20, depth: MAX_NESTING });
}

/** `proofSentences` returns what a file that passes has proved to this browser, and what it has left open. */
export function proofSentences(
  report: Report,
  servedByHouse: boolean,
): Record<"proved" | "notProved", string[]> {
  const { witness, shoe } = report;
  const source = t(servedByHouse ? "openPage" : "openKey");
  if (shoe?.kind === "real") return { proved: [t("realProved")], notProved: [t("realOpen"), source] };
  const blind = shoe?.kind === "blind";
  const proved = [t("provedFile")];
  const open: string[] = [];
  const seen = witness?.rounds_seen.length ?? 0;
  if (seen > 0) proved.push(t(blind ? "provedBlindSeen" : "provedSeen", { count: seen }));
  else if (witness?.saw_seal) proved.push(t("provedSeal"));
  else open.push(t("openUnseen"));
  if (witness?.rounds_bet.length) proved.push(t("provedPaid", { count: witness.rounds_bet.length }));
  if (witness?.rounds_uncredited.length)
    open.push(t("openCredited", { count: witness.rounds_uncredited.length }));

  (blind ? addDraws : addShuffle)(report, proved, open);
  open.push(source);
  return { proved, notProved: open };
}

function addShuffle({ notes, witness }: Report, proved: string[], open: string[]): void {
  const seed = witness?.seed ?? "none";
  const withheld = notes.some(({ code }) => code === "seeds_missing");
  if (witness?.unsteered) proved.push(t("provedUnsteered"));
  else if (seed !== "in") open.push(t("openSteered", { why: t(`why_${seed}`) }));
  else open.push(t("openSteered", { why: t(withheld ? "why_withheld" : "why_reshuffled") }));
  open.push(t("openSecrecy"));
}

function addDraws({ shoe, witness }: Report, proved: string[], open: string[]): void {
  const count = witness?.proofs.filter(({ kind }) => kind === "proved").length ?? 0;
  const others = (shoe?.rounds.length ?? 0) - count;
  if (count > 0) proved.push(t("provedBlind", { count }));
  if (others > 0) open.push(t("openBlind", { count: others }));
}
