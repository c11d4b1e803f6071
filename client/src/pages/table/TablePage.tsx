import { type ReadonlySignal, signal } from "@preact/signals";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { PageProps } from "../../address";
import { type LiveWitness, useWitness } from "../../fairness/witness/live";
import { tableName } from "../../i18n/wording";
import { t as common } from "../../locales/en/common";
import { t } from "../../locales/en/table";
import { useAnswer } from "../../net/useAnswer";
import type { Sheet } from "../../protocol/learn";
import type { Result } from "../../protocol/parts";
import { useSounds } from "../../sound/useSounds";
import { useTable } from "../../state/store";
import { useLater } from "../../state/useLater";
import { BiggestWins } from "../../ui/BiggestWins";
import { FloatingReactions } from "../../ui/chat/FloatingReactions";
import { type Talk, useTalk } from "../../ui/chat/talk";
import { onDemand } from "../../ui/onDemand";
import { Road } from "../../ui/roads/Road";
import { Shell, useTitle } from "../../ui/Shell";
import { Failed, Loading, NotFound } from "../../ui/States";
import { WitnessAlerts } from "../../ui/witness/WitnessAlerts";
import { useWakeLock } from "../../visibility";
import { Contest, Sidelines } from "../tournament/table/parts";
import { Commentary } from "./Commentary";
import { Dock } from "./Dock";
import { EveningEnd } from "./EveningEnd";
import { HostDialogs } from "./HostDialogs";
import { Notices } from "./Notices";
import { LeftSide, OpenPanel, RightSide } from "./Panels";
import { Rail } from "./Rail";
import { Seats } from "./Seats";
import { ShoeLine } from "./Shoe";
import { Spots } from "./Spots";
import { Stage } from "./Stage";
import { type AtTable, tablePath, takeSeat, wantsSqueeze } from "./seat";
import { useShortcuts } from "./shortcuts";
import "./TablePage.css";

const STRIP_AFTER_MS = 700;

const ScoreboardRoads = onDemand(async () => (await import("./ScoreboardRoads")).ScoreboardRoads);

function matches(query: string): ReadonlySignal<boolean> {
  const media = matchMedia(query);
  const matching = signal(media.matches);
  media.addEventListener("change", () => {
    matching.value = media.matches;
  });
  return matching;
}

const roomForOneSide = matches("(min-width: 60rem) and (min-height: 34rem)");
const roomForBothSides = matches("(min-width: 78rem) and (min-height: 34rem)");

/**
 * `useSheet` returns the pays and edges, asked for again when a new shoe brings new rules, or a connection
 * comes back.
 */
function useSheet({ seat, table }: AtTable) {
  const sheet = useAnswer<Sheet>(`/api${tablePath(table, "sheet")}`);
  const rules = JSON.stringify(table.rules);
  const current = sheet.data && JSON.stringify(sheet.data.rules) === rules ? sheet.data : undefined;
  const wanted = useRef(false);
  wanted.current = !current && Boolean(sheet.data ?? sheet.failure);
  useEffect(() => {
    if (wanted.current) sheet.reload();
  }, [rules, table.round, seat.store.connection.value]);
  return { ...sheet, data: current };
}

function StripRoad({ results }: { results: readonly Result[] }) {
  return <Road road="big" results={useLater(results, STRIP_AFTER_MS)} still />;
}

/**
 * `useFeltDrawn` is false for a stranger's first frame on a phone. Laying out the felt takes a slow phone a
 * third of a second, which the name box need not wait for.
 */
function useFeltDrawn({ table }: AtTable): boolean {
  const asksName = !table.you && !table.scoreboard && !table.tournament;
  const [drawn, setDrawn] = useState(!asksName || roomForOneSide.value);
  useEffect(() => setDrawn(true), []);
  return drawn;
}

function Room({ talk, witness, ...at }: AtTable & { talk: Talk; witness: LiveWitness }) {
  const { seat, table } = at;
  const sheet = useSheet(at);
  const felt = useFeltDrawn(at);
  useTitle(tableName(table.name));
  useWakeLock(Boolean(table.you) && table.status === "open");
  useShortcuts(seat);
  return (
    <div class="table" data-phase={table.phase} data-connection={seat.store.connection.value}>
      {felt && <Rail {...at} unread={roomForOneSide.value ? null : talk.unread.value} />}
      <main class="table-play">
        {felt && (
          <div class="table-dealer">
            <ShoeLine {...at} witness={witness} />
            <BiggestWins table={table} />
            <Stage {...at} />
            <Commentary {...at} />
            <Notices {...at} />
            <FloatingReactions talk={talk} />
          </div>
        )}
        {table.scoreboard ? (
          <ScoreboardRoads table={table} />
        ) : (
          <>
            {felt && <Spots {...at} sheets={sheet.data?.spots ?? []} />}
            {table.tournament && !(table.leaderboard?.you?.playing && !table.leaderboard.finished) ? (
              <div class="dock dock-welcome">
                <Sidelines {...at} />
              </div>
            ) : (
              <Dock {...at} />
            )}
            {table.tournament ? (
              <div class="contest">
                <Contest {...at} />
              </div>
            ) : (
              felt && <Seats {...at} />
            )}
          </>
        )}
        {!roomForBothSides.value && (
          <div class="table-strip dark-roads">
            {felt && <StripRoad results={table.results} />}
            <button type="button" aria-label={t("openRoads")} onClick={() => seat.show("roads")} />
          </div>
        )}
      </main>
      {roomForBothSides.value && <LeftSide {...at} />}
      {roomForOneSide.value && <RightSide {...at} talk={talk} />}
      <OpenPanel {...at} talk={talk} sheet={sheet} />
      {!table.tournament && <EveningEnd table={table} />}
      <HostDialogs {...at} />
      <WitnessAlerts witness={witness} inTournament={Boolean(table.tournament)} />
    </div>
  );
}

export default function TablePage({ params }: PageProps<"id">) {
  const store = useTable(params.id);
  const seat = useMemo(() => takeSeat(store), [store]);
  const talk = useTalk(store);
  const witness = useWitness(store);
  useSounds(store);
  useEffect(
    () =>
      wantsSqueeze.subscribe((wanted) => {
        store.squeezing.value = wanted;
      }),
    [store],
  );

  const table = store.shown.value;
  const connection = store.connection.value;
  if (connection === "missing" && table) {
    return (
      <Shell title={t("newLink")}>
        <p role="alert">{t("newLinkWhy")}</p>
        <p class="table-exits">
          <a class="button button-primary" href="/">
            {common("toLobby")}
          </a>
          <a class="button" href="/history">
            {common("history")}
          </a>
        </p>
      </Shell>
    );
  }
  if (connection === "missing") {
    return (
      <Shell title={common("notFound")}>
        <NotFound />
      </Shell>
    );
  }
  if (table) return <Room seat={seat} table={table} talk={talk} witness={witness} />;
  if (connection !== "lost") return <Loading />;
  return (
    <Shell title={t("connecting")}>
      <Failed message={common("unreachable")} retry={() => store.reconnect()} />
    </Shell>
  );
}
