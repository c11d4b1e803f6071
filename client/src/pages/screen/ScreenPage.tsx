import { useEffect, useState } from "preact/hooks";
import { navigate, type PageProps, withKey } from "../../address";
import { chips } from "../../i18n/format";
import { tableName, variantName } from "../../i18n/wording";
import { t as common } from "../../locales/en/common";
import { t as real } from "../../locales/en/realCards";
import { t } from "../../locales/en/screen";
import { useSounds } from "../../sound/useSounds";
import { isReal, slipNote } from "../../state/realCards";
import type { Table } from "../../state/reduce";
import { type TableStore, useTable } from "../../state/store";
import { BiggestWins } from "../../ui/BiggestWins";
import { FloatingReactions } from "../../ui/chat/FloatingReactions";
import { useTalk } from "../../ui/chat/talk";
import { Announcement } from "../../ui/club/Announcement";
import { EveningPodium } from "../../ui/Podium";
import { Roads } from "../../ui/roads/Roads";
import { Shell, useTitle } from "../../ui/Shell";
import { Failed, Loading } from "../../ui/States";
import { useWakeLock } from "../../visibility";
import { Backers } from "./Backers";
import { Join } from "./Join";
import { Leaders } from "./Leaders";
import { PairingPrompt, useLinkSecret } from "./Pairing";
import { ScreenControls } from "./ScreenControls";
import { ScreenStage } from "./ScreenStage";
import "./ScreenPage.css";

function Rail({ table }: { table: Table }) {
  return (
    <header class="screen-rail">
      <h1>
        {table.club.name && (
          <>
            <bdi>{table.club.name}</bdi> ·{" "}
          </>
        )}
        <bdi>{tableName(table.name)}</bdi>
      </h1>
      <span>
        {variantName(table.rules.variant)} ·{" "}
        {table.scoreboard
          ? real("scoreboard")
          : t("limits", { least: chips(table.min_bet), most: chips(table.max_bet) })}
        {isReal(table) && ` · ${real("byPerson")}`}
      </span>
      <span class="screen-progress">
        {slipNote(table) && <b role="status">{slipNote(table)}</b>}
        {table.last_hand && <b>{t("lastHand")}</b>}
        {table.number !== null && <span>{t("round", { number: table.number })}</span>}
        {table.cards_left !== null && <span>{t("cardsLeft", { count: table.cards_left })}</span>}
        {!table.scoreboard && <span>{t("seated", { count: table.crowd.seated })}</span>}
      </span>
      <BiggestWins table={table} />
      <ScreenControls />
    </header>
  );
}

export function Screen({ store, table }: { store: TableStore; table: Table }) {
  const talk = useTalk(store);
  const ended = table.evening.ended_at !== null;
  useTitle(t("title", { table: tableName(table.name) }));
  useSounds(store);
  const [snapshots, setSnapshots] = useState(0);
  useEffect(
    () => store.subscribe(({ type }) => type === "snapshot" && setSnapshots((count) => count + 1)),
    [store],
  );
  return (
    <div class="screen" data-streamed={store.streamed} data-scoreboard={Boolean(table.scoreboard)}>
      <Rail table={table} />
      <main class="screen-felt">
        {ended ? (
          <EveningPodium standings={table.evening.podium} />
        ) : (
          <>
            <ScreenStage store={store} table={table} />
            {!table.scoreboard && <Backers store={store} table={table} />}
            <Roads results={table.results} ask={table.ask} still />
          </>
        )}
        <FloatingReactions talk={talk} />
      </main>
      <aside class={table.club.announcement ? "screen-side screen-announcing" : "screen-side"}>
        <Announcement club={table.club} stays />
        {store.streamed ? null : table.status === "closed" ? (
          <section class="join">
            <h2>{t("closed")}</h2>
          </section>
        ) : (
          <Join
            path={`/tables/${encodeURIComponent(store.id)}`}
            version={snapshots}
            scoreboard={Boolean(table.scoreboard)}
          />
        )}
        {!table.scoreboard && <Leaders store={store} evening={table.evening} />}
      </aside>
    </div>
  );
}

function Watching({ id, onAdmitted }: { id: string; onAdmitted: () => void }) {
  const store = useTable(id, { watch: true });
  const table = store.shown.value;
  const connection = store.connection.value;
  const tournament = table?.tournament;
  useEffect(() => {
    if (tournament) navigate(withKey(`/tournaments/${tournament}/screen`), { replace: true });
  }, [tournament]);
  if (connection === "missing") return <PairingPrompt table={id} onAdmitted={onAdmitted} />;
  if (table) return <Screen store={store} table={table} />;
  return <Connecting store={store} />;
}

export function Connecting({ store }: { store: TableStore }) {
  return (
    <Shell title={t("screen")}>
      {store.connection.value === "lost" ? (
        <Failed message={`${common("unreachable")} ${t("lost")}`} />
      ) : (
        <Loading />
      )}
    </Shell>
  );
}

export default function ScreenPage({ params }: PageProps<"id">) {
  // Each new key needs a new store. The page itself stays, and so does full screen.
  const [admissions, setAdmissions] = useState(0);
  useLinkSecret(params.id);
  useWakeLock();
  return <Watching key={admissions} id={params.id} onAdmitted={() => setAdmissions(admissions + 1)} />;
}
