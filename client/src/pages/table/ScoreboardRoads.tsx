import type { Table } from "../../state/reduce";
import { Roads } from "../../ui/roads/Roads";
import "./ScoreboardRoads.css";

/** `ScoreboardRoads` takes the place of the bets at a table where guests use real chips. */
export function ScoreboardRoads({ table }: { table: Table }) {
  return (
    <div class="scoreboard-roads">
      <Roads results={table.results} ask={table.ask} still />
    </div>
  );
}
