import { callSentence, joinSentences, resultSentence } from "../../i18n/wording";
import { t } from "../../locales/en/screen";
import type { Result } from "../../protocol/parts";
import { isReal, waitingForDealer } from "../../state/realCards";
import type { Table } from "../../state/reduce";
import type { TableStore } from "../../state/store";
import { useSecondsLeft } from "../../state/useSecondsLeft";
import { Card } from "../../ui/Card";
import { Hands } from "../../ui/Hands";
import "./ScreenStage.css";

const URGENT_SECONDS = 3;

/** `settledRound` returns the result of the round on the table, once it is settled. */
export function settledRound(table: Table): Result | undefined {
  return table.results.find(({ round }) => round === table.round);
}

export function caption(table: Table, streamed = false): string {
  if (table.stalled) return t("stalled");
  const result = settledRound(table);
  if (table.phase === "result" && result) return resultSentence(result);
  if (table.phase === "betting") return t("betting");
  if (table.phase === "dealing") {
    if (table.cards.length >= 4 && table.cards.some(({ card }) => !card)) return t("squeezing");
    const { reason, calls = [] } = table.cards.at(-1) ?? {};
    return joinSentences((calls.length || !reason ? calls : [reason]).map(callSentence)) || t("dealing");
  }
  if (table.status !== "open") return t(table.status);
  if (table.phase === "paused") return t("paused");
  if (isReal(table)) return joinSentences(Object.values(waitingForDealer(table)));
  if (table.phase === "waiting" && !table.crowd.seated) return t(streamed ? "noPlayers" : "waiting");
  return t("shuffling");
}

function Clock({ store, table }: { store: TableStore; table: Table }) {
  const count = useSecondsLeft(store.clock, table.closes_at) ?? 0;
  const part = Math.min(1, (count * 1000) / table.betting_ms);
  return (
    <div
      class="screen-stage-clock"
      role="timer"
      aria-label={t("seconds", { count })}
      data-urgent={count <= URGENT_SECONDS}
    >
      <svg viewBox="-50 -50 100 100" aria-hidden="true">
        <circle r="46" pathLength="1" style={{ strokeDashoffset: 1 - part }} />
      </svg>
      <span data-long={count > 99}>{count}</span>
    </div>
  );
}

/** `ScreenStage` shows the cards, the clock and the line that says what is happening, or else `says`. */
export function ScreenStage({ store, table, says }: { store: TableStore; table: Table; says?: string }) {
  const live = store.connection.value === "open";
  const winner = table.phase === "result" ? settledRound(table)?.winner : undefined;
  const shuffling = table.phase === "pledging" || table.phase === "seeding";
  return (
    <div class="screen-stage" data-phase={table.phase}>
      <div class="screen-stage-cards">
        <Hands cards={table.cards} winner={winner} />
        {live && !table.stalled && table.phase === "betting" && <Clock store={store} table={table} />}
        {shuffling && (
          <div class="screen-stage-shuffle" aria-hidden="true">
            <Card />
            <Card />
            <Card />
          </div>
        )}
      </div>
      <p class="screen-stage-caption" role="status" data-winner={live ? winner : undefined}>
        {live ? (says ?? caption(table, store.streamed)) : t("lost")}
      </p>
    </div>
  );
}
