import { t } from "../../../locales/en/consoleTournaments";
import type { Plan } from "../../../protocol/tournaments";

/** `PlanLine` says how many tables, stages and minutes `players` would make, or why they could not start. */
export function PlanLine({
  plan: { refusal, stages, tables, minutes },
  players,
}: {
  plan: Plan;
  players: number;
}) {
  if (refusal?.code === "too_few_entrants") return <span class="soft">{t("needsTwo")}</span>;
  if (refusal) return <span class="bad">{refusal.message}</span>;
  const field = stages.length > 1 ? ` (${stages.map((stage) => stage.players).join(" → ")})` : "";
  return <span>{t("plan", { players, tables, stages: stages.length, field, minutes })}</span>;
}
