import type { Leaderboard as Board } from "../../protocol/leaderboard";
import { Leaderboard } from "../../ui/Leaderboard";
import { cutOf, placedAtTable } from "./wording";

/** `TableLeaders` shows one table's ranks, with the viewer's own row even if it is far down. */
export function TableLeaders({ board: { rows, you, advance }, places }: { board: Board; places?: number }) {
  const listed = you && !rows.some(({ player }) => player.id === you.player.id) ? [...rows, you] : rows;
  return (
    <Leaderboard
      rows={listed.map(placedAtTable)}
      you={you?.player.id}
      places={places}
      cut={advance ? cutOf(rows) : undefined}
    />
  );
}
