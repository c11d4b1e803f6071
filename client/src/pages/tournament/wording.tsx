import { chips } from "../../i18n/format";
import { t } from "../../locales/en/tournament";
import type { Leaderboard, TableStanding } from "../../protocol/leaderboard";
import type { TournamentStanding, TournamentSummary } from "../../protocol/tournaments";
import type { Placed } from "../../ui/Leaderboard";

/** `stageName` returns "Heats", "Stage 2" or "Final". A tournament of one stage has no name for it. */
export function stageName(stage: number, stages: number): string {
  if (stages === 1) return "";
  if (stage === stages) return t("final");
  return stages === 2 ? t("heats") : t("stage", { stage });
}

export function handName({ hand, hands }: Pick<Leaderboard, "hand" | "hands">): string {
  if (hand > hands) return t("playOff", { hand: hand - hands });
  return hand ? t("hand", { hand, hands }) : t("starting");
}

/** A practice has no host, and is cancelled when its player has left. */
export const cancelledSentence = ({ practice }: Pick<TournamentSummary, "practice">) =>
  t(practice ? "wasLeft" : "wasCancelled");

export const dotted = (...parts: unknown[]) => parts.filter(Boolean).join(" · ");

/** `rulesOf` returns a tournament's rules in four lines. */
export function rulesOf({ stack, stages, betting, secret_bets, setup }: TournamentSummary): string[] {
  const [first, last] = [stages[0], stages.at(-1)];
  const heats = { hands: first?.hands ?? 0, advance: first?.advance ?? 0, final: last?.hands ?? 0 };
  const limits = { min: chips(setup.min_bet), max: chips(setup.max_bet) };
  return [
    t(stages.length > 1 ? "ruleStacks" : "ruleStack", { stack: chips(stack) }),
    stages.length === 1
      ? t("ruleHands", { hands: heats.hands })
      : t(stages.length === 2 ? "ruleHeats" : "ruleStages", { ...heats, stages: stages.length }),
    betting === "together"
      ? t("ruleTogether", limits)
      : t(secret_bets ? "ruleTurnsSecret" : "ruleTurns", { ...limits, secrets: secret_bets }),
    t("ruleForfeit", limits),
  ];
}

/** `placedAtTable` returns a table's standings as the rows of a leaderboard. */
export function placedAtTable({ rank, player, chips: amount, out }: TableStanding): Placed {
  return { rank, player, out, figure: chips(amount), note: out && t("out") };
}

/** `placedOverall` returns a standing as a row that names its stage, if a later one has begun. */
export function placedOverall(standing: TournamentStanding, { stage, stages }: TournamentSummary): Placed {
  const note = standing.stage < stage && stageName(standing.stage, stages.length);
  return { rank: standing.rank, player: standing.player, figure: chips(standing.chips), note };
}

/** `cutOf` returns how many rows are above the cut line. There is no line while everyone would go on. */
export function cutOf(rows: readonly TableStanding[]): number | undefined {
  const above = rows.filter(({ goes_on }) => goes_on).length;
  return above < rows.length ? above : undefined;
}
