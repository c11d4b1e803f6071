import { useMemo } from "preact/hooks";
import { chips } from "../../../i18n/format";
import { t } from "../../../locales/en/tournament";
import { useAnswer } from "../../../net/useAnswer";
import type { Leaderboard as Board } from "../../../protocol/leaderboard";
import type { Outcome, Outcomes } from "../../../protocol/tournaments";
import type { Table } from "../../../state/reduce";
import { PersonName } from "../../../ui/PersonName";
import { Loaded } from "../../../ui/States";
import { tablePathOf } from "../paths";

const PLACES = 6;

function Column({ outcome: { result, leaders, you }, board }: { outcome: Outcome; board: Board }) {
  const best = leaders.slice(0, PLACES);
  const rows = you && !best.some(({ player }) => player.id === you.player.id) ? [...best, you] : best;
  const company = board.rows.map(({ player }) => player);
  return (
    <section class="what-if-result" data-result={result}>
      <h3>{t(`if_${result}`)}</h3>
      {you && (
        <p class={you.goes_on ? "good" : "bad"}>
          <b>{t("youWouldBe", { rank: you.rank })}</b>{" "}
          {board.advance ? t(you.goes_on ? "wouldGoOn" : "wouldMiss") : ""}
        </p>
      )}
      <ol>
        {rows.map(({ player, rank, chips: amount, hidden, goes_on }) => (
          <li key={player.id} aria-current={player.id === you?.player.id || undefined} data-goes-on={goes_on}>
            <span>
              {rank} <PersonName person={player} company={company} />
            </span>
            <b>
              {chips(amount)}
              {hidden && " ?"}
            </b>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** `WhatIf` shows what each result would do to the ranks. The server works it out from what this viewer may see. */
export function WhatIf({ table, board }: { table: Table; board: Board }) {
  const revision = table.you?.revision;
  const version = useMemo(() => [board, revision], [board, revision]);
  const answer = useAnswer<Outcomes>(`/api${tablePathOf(table.table)}/outcomes`, version);
  return (
    <Loaded answer={answer}>
      {({ items }) => (
        <>
          <div class="what-if">
            {items.map((outcome) => (
              <Column key={outcome.result} outcome={outcome} board={board} />
            ))}
          </div>
          {items.some(({ leaders }) => leaders.some(({ hidden }) => hidden)) && (
            <p class="what-if-note soft">{t("hiddenStakes")}</p>
          )}
          {table.rules.side_bets.length > 0 && <p class="what-if-note soft">{t("sideBetsLose")}</p>}
        </>
      )}
    </Loaded>
  );
}
