import { useRef } from "preact/hooks";
import type { Leaderboard } from "../../../protocol/leaderboard";

/** `useChanges` returns what each player has won or lost since the board's hand was first seen. */
export function useChanges({ round, rows }: Leaderboard): Map<string, number> {
  const start = useRef({ round, rows });
  if (start.current.round !== round) start.current = { round, rows };
  const before = new Map(start.current.rows.map(({ player, chips }) => [player.id, chips]));
  return new Map(rows.map(({ player, chips }) => [player.id, chips - (before.get(player.id) ?? chips)]));
}
