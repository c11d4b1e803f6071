import type { Result } from "../../protocol/parts";
import { Counts } from "./Counts";
import { Road } from "./Road";
import "./CompactRoads.css";

/**
 * `CompactRoads` shows the Big Road and the counts, six times `--cell` high. It has no links, so a button or
 * link can hold it.
 */
export function CompactRoads({ results }: { results: readonly Result[] }) {
  return (
    <div class="compact-roads">
      <Road road="big" results={results} still />
      <Counts results={results} />
    </div>
  );
}
