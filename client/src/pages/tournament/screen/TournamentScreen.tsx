import type { PageProps } from "../../../address";
import { t as screen } from "../../../locales/en/screen";
import { t } from "../../../locales/en/tournament";
import { Leaderboard } from "../../../ui/Leaderboard";
import { Podium } from "../../../ui/Podium";
import { useTitle } from "../../../ui/Shell";
import { useWakeLock } from "../../../visibility";
import { Join } from "../../screen/Join";
import { isOver, pathOf } from "../paths";
import { Arrivals, Rules } from "../Room";
import { Unopened } from "../Unopened";
import { useGoTo, useTournament } from "../useTournament";
import { cancelledSentence, placedOverall } from "../wording";
import { Frame, type LookProps } from "./Frame";
import { ManyTables } from "./ManyTables";
import { OneTable } from "./OneTable";

/** Up to this many arrivals are drawn at full size. */
const LARGE_ARRIVALS = 10;

function Gathering({ update, lost, stream }: LookProps) {
  const { tournament, arrivals } = update;
  const scale = Math.min(1, Math.sqrt(LARGE_ARRIVALS / (arrivals.length || 1)));
  return (
    <Frame update={update} lost={lost} look="gathering">
      <main class="screen-felt">
        <h2>{t("entrants", { count: tournament.entrants })}</h2>
        <div class="gathering-arrivals" style={{ fontSize: `${2.1 * scale}em` }}>
          <Arrivals update={update} />
        </div>
        <Rules tournament={tournament} />
      </main>
      {!stream && (
        <aside class="screen-side">
          <Join path={pathOf(tournament.id)} version={lost} />
        </aside>
      )}
    </Frame>
  );
}

function Ended({ update, lost }: LookProps) {
  const { tournament, leaders } = update;
  const rows = leaders.map((one) => placedOverall(one, tournament));
  const finished = tournament.status === "finished";
  return (
    <Frame update={update} lost={lost} look="ended">
      <main class="screen-felt">
        <Podium rows={finished ? rows : []}>
          <h2>
            <bdi>{tournament.name}</bdi>
          </h2>
          {!finished && <p>{cancelledSentence(tournament)}</p>}
        </Podium>
      </main>
      {rows.length > 0 && (
        <aside class="screen-side">
          <h2>{t("standings")}</h2>
          <Leaderboard rows={rows} />
        </aside>
      )}
    </Frame>
  );
}

export function Screen(props: LookProps) {
  const { tournament, progress, watch } = props.update;
  useTitle(screen("title", { table: tournament.name }));
  if (isOver(tournament)) return <Ended {...props} />;
  if (!progress || !watch) return <Gathering {...props} />;
  if (progress.tables === 1) return <OneTable key={watch} id={watch} {...props} />;
  return <ManyTables key={tournament.stage} progress={progress} {...props} />;
}

export default function TournamentScreen({ params }: PageProps<"id">) {
  const store = useTournament(params.id, { watch: true });
  const update = store.update.value;
  const next = update?.tournament.next;
  useGoTo(next ? pathOf(next, "/screen") : null);
  useWakeLock();
  if (!update || store.connection.value === "missing") return <Unopened store={store} />;
  return <Screen update={update} lost={store.connection.value === "lost"} />;
}
