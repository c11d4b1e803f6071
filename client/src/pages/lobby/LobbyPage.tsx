import { t as common } from "../../locales/en/common";
import { t } from "../../locales/en/lobby";
import { useAnswer } from "../../net/useAnswer";
import { usePolled } from "../../net/usePolled";
import type { Page, Tables } from "../../protocol/api";
import type { Tournament } from "../../protocol/tournaments";
import { Card } from "../../ui/Card";
import { Shell } from "../../ui/Shell";
import { Empty, Loaded } from "../../ui/States";
import { Practice } from "../tournament/Practice";
import { isOver, ownPrivatePath } from "../tournament/paths";
import { TournamentList } from "../tournament/TournamentList";
import { CodeBox } from "./CodeBox";
import { PrivateTables } from "./PrivateTables";
import { TableTile } from "./TableTile";
import "./LobbyPage.css";

const DOORS = ["learn", "audit", "history", "account"] as const;
const PAST_TOURNAMENTS = 2;

export default function LobbyPage() {
  const tables = usePolled<Tables>("/api/tables");
  const tournaments = usePolled<Page<Tournament>>("/api/tournaments?limit=12").data?.items ?? [];
  const own = useAnswer<Tournament>(ownPrivatePath.value ? `/api${ownPrivatePath.value}` : null).data;
  const live = (own?.you ? [own, ...tournaments] : tournaments).filter((one) => !isOver(one));
  const past = tournaments.filter(({ status }) => status === "finished").slice(0, PAST_TOURNAMENTS);
  return (
    <Shell title={common("brand")} heading={false} wide>
      <div class="lobby-welcome">
        <h1>{t("title")}</h1>
        <p>{t("lead")}</p>
        <div class="lobby-fan" aria-hidden="true">
          <Card />
          <Card card="KS" />
          <Card card="9H" />
        </div>
      </div>

      <TournamentList title="tournaments" items={live} />
      {tables.data && <PrivateTables listed={[...tables.data.items, ...live.flatMap((one) => one.tables)]} />}

      <h2 class="spoken">{t("tables")}</h2>
      {tables.data && tables.failure && (
        <p class="bad" role="alert">
          {t("stale")}
        </p>
      )}
      <Loaded answer={tables}>
        {({ items }) =>
          items.length ? (
            <ul class="lobby-tables">
              {items.map((table) => (
                <TableTile key={table.id} table={table} />
              ))}
            </ul>
          ) : (
            <Empty>
              <p>{t("noTables")}</p>
            </Empty>
          )
        }
      </Loaded>

      <Practice />
      <TournamentList title="pastTournaments" items={past} />
      <CodeBox />

      <nav class="lobby-doors" aria-label={t("more")}>
        {DOORS.map((door) => (
          <a key={door} href={`/${door}`}>
            <b>{t(door)}</b> {t(`${door}Why`)}
          </a>
        ))}
      </nav>
    </Shell>
  );
}
