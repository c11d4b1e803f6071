import type { ComponentChildren } from "preact";
import type { PageProps } from "../../../address";
import { t } from "../../../locales/en/tournament";
import { useTable } from "../../../state/store";
import { Leaderboard } from "../../../ui/Leaderboard";
import { Podium } from "../../../ui/Podium";
import { Dealing, Overlay } from "../../screen/Overlay";
import { isOver } from "../paths";
import { Rivals } from "../Rivals";
import { Arrivals } from "../Room";
import { dotted, handName, placedOverall, stageName } from "../wording";
import type { LookProps } from "./Frame";
import { captionOf, Ranks } from "./OneTable";
import { useStreamedTournament } from "./TournamentStream";
import "./TournamentOverlay.css";

const NEWEST_ARRIVALS = 11;
/** The podium leaves room above it for this many. */
const PLACES_AT_THE_END = 8;

type Props = Omit<LookProps, "lost">;

function Side({ update, says, children }: Props & { says: string; children: ComponentChildren }) {
  return (
    <div class="overlay-panel overlay-standings overlay-contest">
      <h2>
        <bdi>{update.tournament.name}</bdi>
      </h2>
      {says && <p class="overlay-says">{says}</p>}
      {children}
    </div>
  );
}

const leadersOf = ({ update }: Props) => update.leaders.map((one) => placedOverall(one, update.tournament));

/** `InPlay` has one table's cards. Beside them are its ranks or, among several tables, the leaders of all. */
function InPlay({ id, ...props }: Props & { id: string }) {
  const { tournament, progress } = props.update;
  const store = useTable(id, { stream: props.stream });
  const table = store.shown.value;
  const board = table?.leaderboard;
  if (!table || !board || !progress) return null;
  const stage = dotted(stageName(board.stage, board.stages), tournament.status === "paused" && t("paused"));
  const alone = progress.tables === 1;
  return (
    <>
      <Dealing store={store} table={table} says={captionOf(table, board)} named={!alone}>
        {board.betting === "turns" && <Rivals board={board} betting={table.phase === "betting"} />}
      </Dealing>
      <Side {...props} says={dotted(stage, !alone && handName(progress))}>
        {alone ? (
          <Ranks board={board} settled={table.phase === "result"} />
        ) : (
          <>
            <Leaderboard rows={leadersOf(props)} />
            <p class="screen-footnote">{t("tablesDone", { ...progress })}</p>
          </>
        )}
      </Side>
    </>
  );
}

function Panels(props: Props) {
  const { tournament, watch } = props.update;
  if (isOver(tournament)) {
    return (
      <>
        {tournament.status === "finished" && (
          <div class="overlay-panel overlay-podium">
            <Podium rows={leadersOf(props)}>
              <h2>
                <bdi>{tournament.name}</bdi>
              </h2>
            </Podium>
          </div>
        )}
        <Side {...props} says={t(tournament.status)}>
          <Leaderboard rows={leadersOf(props)} places={PLACES_AT_THE_END} />
        </Side>
      </>
    );
  }
  if (watch) return <InPlay key={watch} id={watch} {...props} />;
  return (
    <Side {...props} says={t("entrants", { count: tournament.entrants })}>
      <Arrivals update={{ ...props.update, arrivals: props.update.arrivals.slice(0, NEWEST_ARRIVALS) }} />
    </Side>
  );
}

/** `TournamentOverlay` follows a tournament at the edges of a transparent page, for OBS. */
export default function TournamentOverlay({ params }: PageProps<"id">) {
  const store = useStreamedTournament(params.id, "/stream/overlay");
  const update = store.update.value;
  return (
    <Overlay connection={store.connection.value}>
      {update && <Panels update={update} stream={store.stream} />}
    </Overlay>
  );
}
