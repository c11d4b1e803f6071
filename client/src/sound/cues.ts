import type { Table } from "../state/reduce";
import { netOf } from "../state/stakes";

export type Cue = "chip" | "card" | "turn" | "tick" | "win" | "bell";

const sum = (amounts: number[]) => amounts.reduce((total, amount) => total + amount, 0);

/** A player hears their own chips, and a watcher everyone's. */
function staked({ you, crowd, round }: Table): number {
  if (you) return sum(Object.values(you.stakes));
  return crowd.round === round ? sum(Object.values(crowd.spots).map(({ stake }) => stake)) : 0;
}

/**
 * `cueFor` returns the sound of one step from what was shown to what is shown now. Arriving in a round makes
 * none.
 */
export function cueFor(before: Table | null, after: Table | null): Cue | null {
  if (!before || !after || before.round !== after.round) return null;
  const paid = after.you?.last_payout;
  if (paid && before.you && paid.round === after.round && paid.round !== before.you.last_payout?.round) {
    return netOf(paid.bets) > 0 ? "win" : null;
  }
  if (after.cards.length > before.cards.length) return "card";
  const faceUp = ({ cards }: Table) => cards.filter(({ card }) => card).length;
  if (faceUp(after) > faceUp(before)) return "turn";
  return after.phase === "betting" && staked(after) !== staked(before) ? "chip" : null;
}
