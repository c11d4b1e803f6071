import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { withKey } from "../../../address";
import { chips } from "../../../i18n/format";
import { t as atTable } from "../../../locales/en/table";
import { t } from "../../../locales/en/tournament";
import type { Leaderboard, OwnRow } from "../../../protocol/leaderboard";
import type { TournamentUpdate } from "../../../protocol/tournaments";
import { sound } from "../../../sound/useSounds";
import type { Table } from "../../../state/reduce";
import { Button } from "../../../ui/Button";
import { Dialog } from "../../../ui/Dialog";
import { OwnPlace } from "../../../ui/Podium";
import type { AtTable } from "../../table/seat";
import { isOver, pathOf, tablePathOf } from "../paths";
import { Rivals } from "../Rivals";
import { Rules } from "../Room";
import { TableLeaders } from "../TableLeaders";
import { Progress } from "../TableTile";
import { useGoTo, useTournament } from "../useTournament";
import { handName, stageName } from "../wording";
import { WhatIf } from "./WhatIf";
import "./Contest.css";

/** "What if" is offered for this many hands before the end of a stage, and in a play-off. */
const LAST_HANDS = 3;
/** A table that has finished stays on show for this long, while the browser audits its last shoe. */
const LINGER_MS = 2500;
const BUZZ_MS = [180, 90, 180];

/** `overall` is what the tournament's own socket last said, which the dock needs too. */
const overall = signal<TournamentUpdate | null>(null);

/** `destination` returns the page that a viewer of `board` belongs on, if it is not that table's. */
function destination(update: TournamentUpdate, board: Leaderboard, table: Table): string | null {
  const { tournament, go_to, watch } = update;
  // A cancel waits for the hand in play, which still needs its players' bets and seeds.
  if (isOver(tournament)) return board.finished ? pathOf(tournament.id) : null;
  if (go_to) return go_to === table.table ? null : tablePathOf(go_to);
  if (tournament.stage > board.stage && watch) return tablePathOf(watch);
  return board.finished ? pathOf(tournament.id) : null;
}

function useBell(myTurn: boolean): void {
  useEffect(() => {
    if (!myTurn) return;
    sound("bell");
    navigator.vibrate?.(BUZZ_MS);
  }, [myTurn]);
}

/** `gapOf` returns the gap that matters: to the cut where there is one, and else to the leader. */
function gapOf(you: OwnRow, { advance, rows }: Leaderboard): [string, number] {
  const { margin, behind_leader, goes_on } = you;
  if (advance && margin !== null) return [t(goes_on ? "aboveCut" : "belowCut"), Math.abs(margin)];
  if (behind_leader) return [t("behindLeader"), behind_leader];
  const second = rows.find(({ player }) => player.id !== you.player.id);
  return [t("lead"), you.chips - (second?.chips ?? 0)];
}

function Figures({ board }: { board: Leaderboard }) {
  const { you, hand, hands, players, players_in } = board;
  const [gapName, gap] = you ? gapOf(you, board) : [];
  const stage = stageName(board.stage, board.stages);
  return (
    <>
      <span class="contest-hand" data-last={hand >= hands || undefined}>
        <small>{hand === hands ? t("lastHand") : stage || t("tournament")}</small> <b>{handName(board)}</b>
      </span>
      {you && !you.out ? (
        <>
          <span class="contest-chips">
            <small>{t("yourChips")}</small> <b>{chips(you.chips)}</b>
          </span>
          <span class="contest-rank">
            <small>{t("rank")}</small> <b key={you.rank}>{`${you.rank}/${players}`}</b>
          </span>
          <span class="contest-gap">
            <small>{gapName}</small> <b class={you.goes_on ? "good" : "bad"}>{chips(gap ?? 0)}</b>
          </span>
        </>
      ) : (
        <span>
          <small>{t("stillIn")}</small> <b>{`${players_in}/${players}`}</b>
        </span>
      )}
    </>
  );
}

/** `Contest` is the band above the dock of a tournament's table. It also takes the viewer to their next page. */
export function Contest({ seat, table }: AtTable) {
  const update = useTournament(table.tournament as string).update.value;
  const [open, setOpen] = useState<"ranks" | "whatIf">();
  const board = table.leaderboard;
  const inTurns = board?.betting === "turns";
  const myTurn = inTurns && seat.betting.open.value;
  useEffect(() => {
    overall.value = update;
    return () => {
      overall.value = null;
    };
  }, [update]);
  useGoTo(update && board ? destination(update, board, table) : null, board?.finished ? LINGER_MS : 0);
  useBell(myTurn);
  // No dialog may hide the spots when a player's time to bet begins.
  useEffect(() => {
    if (seat.betting.open.value) setOpen(undefined);
  }, [seat.betting.open.value]);
  if (!board) return null;

  const close = () => setOpen(undefined);
  const inPlay = table.round !== null && table.phase !== "result" && table.phase !== "paused";
  return (
    <>
      <div class="contest-head" data-my-turn={myTurn || undefined}>
        <button type="button" class="contest-figures" onClick={() => setOpen("ranks")}>
          <Figures board={board} />
        </button>
        {board.hand > Math.max(0, board.hands - LAST_HANDS) && (
          <Button class="contest-what-if" disabled={!inPlay} onClick={() => setOpen("whatIf")}>
            {t("whatIf")}
          </Button>
        )}
        <Progress hand={board.hand} hands={board.hands} />
      </div>
      <Rivals board={board} betting={table.phase === "betting"} />
      {open === "ranks" && (
        <Dialog title={t("standings")} onClose={close}>
          <div class="contest-ranks">
            <TableLeaders board={board} />
            {update && <Rules tournament={update.tournament} />}
          </div>
        </Dialog>
      )}
      {open === "whatIf" && inPlay && (
        <Dialog title={t("whatIfTitle")} wide onClose={close}>
          <WhatIf table={table} board={board} />
        </Dialog>
      )}
    </>
  );
}

/** `Sidelines` takes the dock's place for whoever may not bet at this table. */
export function Sidelines({ table: { leaderboard: board, barred } }: AtTable) {
  const update = overall.value;
  if (!board || !update) return null;
  const { tournament, you, go_to } = update;
  if (barred === "banned") return <p role="status">{atTable("banned")}</p>;
  if (you?.out) {
    return (
      <OwnPlace rank={you.rank} of={tournament.entrants}>
        {t("outWatchOn")}
      </OwnPlace>
    );
  }
  const through = you && board.advance && (!go_to || board.finished);
  return (
    <p role="status">
      {through ? <strong>{t("youGoOn")}</strong> : t(board.finished ? "watchedToEnd" : "watching")}{" "}
      {!go_to && <a href={withKey(pathOf(tournament.id))}>{t("allTables")}</a>}
    </p>
  );
}

/** `SecretBet` is the switch that keeps this turn's bet hidden until betting closes. */
export function SecretBet({ seat: { betting }, table }: AtTable) {
  const left = table.leaderboard?.you?.secret_bets_left ?? 0;
  const on = betting.secret.value;
  const can = betting.open.value && (left > 0 || on);
  return (
    <Button aria-pressed={on} aria-disabled={!can} onClick={() => can && betting.toggleSecret()}>
      {t("secret")} <small>{t("secretsLeft", { count: left })}</small>
    </Button>
  );
}
