import { useEffect, useState } from "preact/hooks";
import { t } from "../../../locales/en/tournament";
import type { StageProgress, TableProgress } from "../../../protocol/tournaments";
import { useTable } from "../../../state/store";
import { Hands } from "../../../ui/Hands";
import { Loaded } from "../../../ui/States";
import { caption, settledRound } from "../../screen/ScreenStage";
import { routeOf } from "../paths";
import { Doing } from "../Rivals";
import { TableTile } from "../TableTile";
import { usePages } from "../usePages";
import { Frame, type LookProps } from "./Frame";
import { captionOf } from "./OneTable";

/** Up to this many tables show their cards, each over a socket of its own. */
const LIVE_TABLES = 4;
const TABLES_A_PAGE = 20;
const REFRESH_MS = 2000;
const REFRESHES_A_PAGE = 5;

/** `useTick` counts the intervals that have passed. With none, it stays at zero. */
function useTick(everyMs: number | null): number {
  const [tick, setTick] = useState(0);
  useEffect(() => {
    if (everyMs === null) return;
    const timer = setInterval(() => setTick((count) => count + 1), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return tick;
}

/** `gridFor` returns the columns, the size of type and the places listed that let `tables` fill the screen. */
function gridFor(tables: number, seats: number) {
  const large = tables < 4 ? (seats <= 7 ? 1.95 : 1.7) : 1.55;
  if (tables <= LIVE_TABLES) return { columns: tables, size: large, places: 9 };
  if (tables <= 8) return { columns: Math.ceil(tables / 2), size: 1.45, places: 7 };
  if (tables <= 12) return { columns: 4, size: 1.35, places: 4 };
  return { columns: 5, size: 1.15, places: tables <= 15 ? 5 : 3 };
}

function LiveTile({ listed, places, stream }: { listed: TableProgress; places: number; stream?: string }) {
  const table = useTable(listed.id, { watch: true, stream }).shown.value;
  const board = table?.leaderboard;
  if (!table || !board) return <TableTile table={listed} places={places} cut />;
  const result = table.phase === "result" ? settledRound(table) : undefined;
  const notes = board.rows.map((row) => (
    <Doing key={row.player.id} row={row} board={board} betting={table.phase === "betting"} />
  ));
  const live = { ...listed, hand: board.hand, finished: board.finished, leaders: board.rows };
  return (
    <TableTile table={live} places={places} cut notes={notes}>
      <div class="heat-felt">
        <Hands cards={table.cards} winner={result?.winner} />
        <p data-winner={result?.winner}>{captionOf(table, board) ?? caption(table)}</p>
      </div>
    </TableTile>
  );
}

/** `ManyTables` shows every table of a stage. Where they do not fit, it turns through pages of them. */
export function ManyTables({ update, progress, lost, stream }: LookProps & { progress: StageProgress }) {
  const { id, stage, stages } = update.tournament;
  const live = progress.tables <= LIVE_TABLES;
  const tick = useTick(live ? null : REFRESH_MS);
  const pages = usePages<TableProgress>(`${routeOf(id, stream)}/tables?stage=${stage}`, TABLES_A_PAGE, tick);
  useEffect(() => {
    if (tick && tick % REFRESHES_A_PAGE === 0) pages.turn();
  }, [tick]);
  const { columns, size, places } = gridFor(progress.tables, pages.answer.data?.items[0]?.players ?? 0);
  const facts = (
    <>
      <span>{t("bestOfEachGoOn", { count: stages[stage - 1]?.advance ?? 1 })}</span>
      <span>{t("tablesDone", { ...progress })}</span>
    </>
  );
  return (
    <Frame update={update} look="many" lost={lost} facts={facts}>
      <main class="screen-felt">
        <Loaded answer={pages.answer}>
          {({ items }) => (
            <ul class="heats" style={{ "--columns": columns, fontSize: `${size}em` }}>
              {items.map((table) =>
                live ? (
                  <LiveTile key={table.id} listed={table} places={places} stream={stream} />
                ) : (
                  <TableTile key={table.id} table={table} places={places} cut />
                ),
              )}
            </ul>
          )}
        </Loaded>
      </main>
    </Frame>
  );
}
