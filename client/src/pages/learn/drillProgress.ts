import { remembered } from "../../remembered";

interface Progress {
  seed: string;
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
