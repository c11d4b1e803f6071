import { chips } from "../../../i18n/format";
import { personName } from "../../../i18n/wording";
import { t as real } from "../../../locales/en/realCards";
import { t } from "../../../locales/en/tournament";
import type { Leaderboard as Board } from "../../../protocol/leaderboard";
import { useSounds } from "../../../sound/useSounds";
import { isReal, slipNote } from "../../../state/realCards";
import type { Table } from "../../../state/reduce";
import { useTable } from "../../../state/store";
import { FloatingReactions } from "../../../ui/chat/FloatingReactions";
import { useTalk } from "../../../ui/chat/talk";
import { Leaderboard } from "../../../ui/Leaderboard";
import { Net } from "../../../ui/Payout";
import { Loading } from "../../../ui/States";
import { Backers } from "../../screen/Backers";
import { ScreenStage } from "../../screen/ScreenStage";
import { Rivals } from "../Rivals";
import { Progress } from "../TableTile";
import { cutOf, handName, placedAtTable } from "../wording";
import { Frame, type LookProps } from "./Frame";
import { useChanges } from "./useChanges";

const MOST_PLACES = 16;
/** Up to this many rows are drawn at full size. */
const LARGE_PLACES = 9;

/** `captionOf` returns what a tournament's table says in place of an ordinary table's line, if anything. */
export function captionOf(table: Table, { turn, rows, hand, hands, finished }: Board) {
  const { phase, stalled, status } = table;
  if (stalled) return undefined;
  if (finished) return t("tableFinished");
  if (phase === "waiting" && status === "open" && !isReal(table)) return t("starting");
  if (phase !== "betting") return undefined;
  if (!turn) return hand === hands ? t("lastBets") : undefined;
  const company = rows.map(({ player }) => player);
  return t("turnOf", { name: `\u2068${personName(turn.player, company)}\u2069` });
}

export function Ranks({ board, settled }: { board: Board; settled: boolean }) {
  const changes = useChanges(board);
  const listed = board.rows.slice(0, MOST_PLACES);
  const rows = board.rows.map((row) => {
    const change = settled && !row.out && changes.get(row.player.id);
    return change ? { ...placedAtTable(row), note: <Net amount={change} /> } : placedAtTable(row);
  });
  const unlisted = board.players - listed.length;
  return (
    <>
      <div class="screen-hand" data-last={board.hand >= board.hands || undefined}>
        <h2>{board.hand === board.hands ? t("lastHand") : handName(board)}</h2>
        <Progress hand={board.hand} hands={board.hands} />
      </div>
      <div style={{ fontSize: `${Math.min(1, (LARGE_PLACES / listed.length) ** 0.9)}em` }}>
        <Leaderboard rows={rows} places={MOST_PLACES} cut={board.advance ? cutOf(board.rows) : undefined} />
      </div>
      <p class="screen-footnote">
        {unlisted > 0 && `${t("more", { count: unlisted })} · `}
        {board.advance
          ? t("bestGoOn", { count: board.advance, chips: chips(board.cut ?? 0) })
          : t("mostChipsWins")}
      </p>
    </>
  );
}

/** `OneTable` shows the cards beside the leaderboard. */
export function OneTable({ id, update, stream }: LookProps & { id: string }) {
  const store = useTable(id, { watch: true, stream });
  const talk = useTalk(store);
  useSounds(store);
  const table = store.shown.value;
  const board = table?.leaderboard;
  if (!table || !board) {
    return (
      <Frame update={update} look="one" lost={store.connection.value === "lost"}>
        <Loading />
      </Frame>
    );
  }
  const betting = table.phase === "betting";
  const facts = (
    <>
      {slipNote(table) && <b role="status">{slipNote(table)}</b>}
      {isReal(table) && <span>{real("byPerson")}</span>}
      <span>{t("playersIn", { count: board.players_in })}</span>
    </>
  );
  return (
    <Frame update={update} look="one" facts={facts}>
      <main class="screen-felt">
        <ScreenStage store={store} table={table} says={captionOf(table, board)} />
        <div class="screen-stakes">
          {board.betting === "turns" ? (
            <Rivals board={board} betting={betting} />
          ) : betting || !table.round ? (
            <p class="screen-hidden">{t("stakesHidden")}</p>
          ) : (
            <Backers store={store} table={table} />
          )}
        </div>
        <FloatingReactions talk={talk} />
      </main>
      <aside class="screen-side">
        <Ranks board={board} settled={table.phase === "result"} />
      </aside>
    </Frame>
  );
}
