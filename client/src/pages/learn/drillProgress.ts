import type { Drill } from "../../protocol/learn";
import { remembered } from "../../remembered";

export type Mode = Drill["mode"];

export const MODES: readonly Mode[] = ["shoe", "hard", "payouts"];
export const RUN_SECONDS = 60;

interface Progress {
  seed: string;
  /** Progress that version 1.0.0 stored has no `mode`, and is of a whole shoe. */
  mode?: Mode;
  /** A timed run ends at `until`, and began with `best` as the score to beat. */
  run?: { until: number; best: number };
  /** `marks` says whether each answer was right. */
  marks: boolean[];
  /** `held` keeps an answered question up, to be explained. */
  at: { deal: number; question: number; held: boolean };
}

/** `unanswered` returns a shoe with nothing answered. Without a seed it is a new shoe. */
export function unanswered(seed = Math.random().toString(36).slice(2, 10)): Progress {
  return { seed, marks: [], at: { deal: 0, question: 0, held: false } };
}

function isProgress(stored: unknown): boolean {
  const { seed, marks, at } = stored as Progress;
  return typeof seed === "string" && Array.isArray(marks) && [at.deal, at.question].every(Number.isInteger);
}

/** `progress` is how far this tab has come in the shoe that it last answered. */
export const progress = remembered("drill", unanswered(), isProgress, "sessionStorage");

/** `bestScores` holds this browser's best timed run in each mode. */
export const bestScores = remembered<Partial<Record<Mode, number>>>("drillBest", {}, (stored) =>
  Object.values(stored as object).every(Number.isInteger),
);

/** A wrong answer costs a point, so guessing fast earns nothing. */
export function pointsOf(marks: readonly boolean[]): number {
  return Math.max(0, 2 * marks.filter(Boolean).length - marks.length);
}
