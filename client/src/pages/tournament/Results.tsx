import { withKey } from "../../address";
import { chips } from "../../i18n/format";
import { t as podium } from "../../locales/en/podium";
import { t } from "../../locales/en/tournament";
import { useAnswer } from "../../net/useAnswer";
import type {
  ChipChart as Chart,
  TableProgress,
  TournamentStanding,
  TournamentSummary,
  TournamentUpdate,
} from "../../protocol/tournaments";
import { Leaderboard } from "../../ui/Leaderboard";
import { OwnPlace, Podium } from "../../ui/Podium";
import { Loaded } from "../../ui/States";
import { auditLink, historyLink, shoeReplayLink } from "../history/links";
import { ChipChart } from "./ChipChart";
import { Practice } from "./Practice";
import { pathOf } from "./paths";
import { usePages } from "./usePages";
import { cancelledSentence, dotted, placedOverall, stageName } from "./wording";

const ROWS_A_PAGE = 25;

function Standings({
  tournament,
  you,
  names,
}: {
  tournament: TournamentSummary;
  you?: string;
  names: string;
}) {
  const route = `/api${pathOf(tournament.id, "/standings")}`;
  const { answer, buttons } = usePages<TournamentStanding>(route, ROWS_A_PAGE, names);
  return (
    <section class="panel">
      <h2>{t("standings")}</h2>
      <Loaded answer={answer}>
        {({ items }) => <Leaderboard rows={items.map((one) => placedOverall(one, tournament))} you={you} />}
      </Loaded>
      {buttons}
      <a class="tournament-download" href={withKey(`${route}.csv`)} download>
        {podium("download")}
      </a>
    </section>
  );
}

function Records({ tournament: { id, stages } }: { tournament: TournamentSummary }) {
  const { answer, buttons } = usePages<TableProgress>(`/api${pathOf(id, "/tables")}`, ROWS_A_PAGE);
  return (
    <section class="panel">
      <h2>{t("records")}</h2>
      <Loaded answer={answer}>
        {({ items }) => (
          <ul class="tournament-records">
            {items.map(({ id, stage, number, shoes }) => (
              <li key={id}>
                <b>
                  {dotted(
                    stageName(stage, stages.length),
                    (stage < stages.length || stage === 1) && t("table", { number }),
                  )}
                </b>
                <a href={historyLink(id)}>{t("everyHand")}</a>
                {shoes.flatMap((shoe, at) => {
                  const which = shoes.length > 1 ? ` ${at + 1}` : "";
                  return [
                    <a key={shoe} href={shoeReplayLink(shoe)}>
                      {t("replay") + which}
                    </a>,
                    <a key={`${shoe} audit`} href={auditLink(shoe)}>
                      {t("audit") + which}
                    </a>,
                  ];
                })}
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      {buttons}
    </section>
  );
}

/** `Results` is what a tournament's page keeps once it has finished or been cancelled. */
export function Results({ update: { tournament, leaders, you } }: { update: TournamentUpdate }) {
  const { id, status, next, entrants } = tournament;
  // The results are final, but a player can still be renamed or deleted.
  const names = JSON.stringify(leaders.map(({ player }) => player.name));
  const chart = useAnswer<Chart>(`/api${pathOf(id, "/chart")}`, names).data;
  const began = Boolean(chart?.table);
  return (
    <>
      {status === "cancelled" ? (
        <p class="tournament-news" role="status">
          <strong>{cancelledSentence(tournament)}</strong> {began && t("asTheyStood")}
        </p>
      ) : (
        <Podium rows={leaders.map((one) => placedOverall(one, tournament))} small />
      )}
      {status === "finished" && you && (
        <OwnPlace rank={you.rank} of={entrants}>
          {dotted(stageName(you.stage, tournament.stages.length), t("chips", { chips: chips(you.chips) }))}
        </OwnPlace>
      )}
      {tournament.practice && <Practice again />}
      {next && (
        <p class="tournament-actions">
          <a class="button button-primary" href={withKey(pathOf(next))}>
            {t("toNext")}
          </a>
        </p>
      )}
      {chart && chart.rounds.length > 0 && (
        <section class="panel">
          <h2>{t("chart")}</h2>
          <ChipChart chart={chart} />
        </section>
      )}
      {(began || status === "finished") && (
        <div class="tournament-columns">
          <Standings tournament={tournament} you={you?.player.id} names={names} />
          <Records tournament={tournament} />
        </div>
      )}
    </>
  );
}
