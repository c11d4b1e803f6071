import type { ComponentChildren } from "preact";
import { t } from "../../locales/en/table";
import { Chat } from "../../ui/chat/Chat";
import type { Talk } from "../../ui/chat/talk";
import { Roads } from "../../ui/roads/Roads";
import { Standings } from "../../ui/Standings";
import { TableLeaders } from "../tournament/table/parts";
import { LatestRounds, People } from "./People";
import type { AtTable } from "./seat";

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="table-section">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function Scoreboard({ table }: Pick<AtTable, "table">) {
  return (
    <>
      <Roads results={table.results} ask={table.ask} />
      <Section title={t("latest")}>
        <LatestRounds table={table} />
      </Section>
    </>
  );
}

export function Ranks({ seat, table: { leaderboard, tournament } }: AtTable) {
  return (
    <Section title={t("standings")}>
      {tournament ? leaderboard && <TableLeaders board={leaderboard} /> : <Standings store={seat.store} />}
    </Section>
  );
}

export function Left({ seat, table }: AtTable) {
  return (
    <>
      <Scoreboard table={table} />
      <Ranks seat={seat} table={table} />
    </>
  );
}

export function Right({ table, talk }: AtTable & { talk: Talk }) {
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a full table makes it scroll */}
      <div class="table-people" tabIndex={0}>
        <Section title={t("whoIsHere")}>
          <People table={table} />
        </Section>
      </div>
      <Section title={t("chat")}>
        <Chat talk={talk} />
      </Section>
    </>
  );
}
