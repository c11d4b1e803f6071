import type { PageProps } from "../../address";
import { tableName } from "../../i18n/wording";
import { t } from "../../locales/en/tournament";
import type { TournamentUpdate } from "../../protocol/tournaments";
import { useSoundUnlock } from "../../sound/useSounds";
import { Announcement } from "../../ui/club/Announcement";
import { Shell } from "../../ui/Shell";
import { useWakeLock } from "../../visibility";
import { Playing } from "./Playing";
import { isOver, pathOf, tablePathOf } from "./paths";
import { Results } from "./Results";
import { Unopened } from "./Unopened";
import { type TournamentStore, useGoTo, useNew, useTournament } from "./useTournament";
import { WaitingRoom } from "./WaitingRoom";
import "./TournamentPage.css";

/** `useMoveOn` takes the viewer to their table, to a stage that has just begun, or to the next tournament. */
function useMoveOn({ tournament, go_to, watch, you }: TournamentUpdate): void {
  const newStage = useNew(tournament.stage) !== null;
  const next = useNew(tournament.next);
  const table = !isOver(tournament) && (go_to ?? (newStage && you && watch));
  useGoTo(table ? tablePathOf(table) : next && you ? pathOf(next) : null);
}

function Tournament({ store, update }: { store: TournamentStore; update: TournamentUpdate }) {
  const { tournament, you } = update;
  const name = tableName(tournament.name);
  useMoveOn(update);
  useWakeLock(Boolean(you) && !isOver(tournament));
  return (
    <Shell title={name} heading={false}>
      <div class="tournament" data-status={tournament.status}>
        <header class="tournament-head">
          <p>
            {t("tournament")} · {t(tournament.status)}
          </p>
          <h1>
            <bdi>{name}</bdi>
          </h1>
        </header>
        <Announcement club={update.club} />
        {store.connection.value === "lost" && (
          <p class="bad" role="alert">
            {t("lost")}
          </p>
        )}
        {tournament.status === "registering" ? (
          <WaitingRoom store={store} update={update} />
        ) : isOver(tournament) ? (
          <Results update={update} />
        ) : (
          <Playing key={tournament.stage} update={update} />
        )}
      </div>
    </Shell>
  );
}

export default function TournamentPage({ params }: PageProps<"id">) {
  const store = useTournament(params.id);
  const update = store.update.value;
  // The tap that enters is the only one before the bell of a player's first turn.
  useSoundUnlock();
  if (!update || store.connection.value === "missing") return <Unopened store={store} />;
  return <Tournament store={store} update={update} />;
}
