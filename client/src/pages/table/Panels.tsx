import type { ComponentChildren } from "preact";
import { withKey } from "../../address";
import { t } from "../../locales/en/table";
import type { Answer } from "../../net/useAnswer";
import type { Sheet } from "../../protocol/learn";
import { Chat } from "../../ui/chat/Chat";
import type { Talk } from "../../ui/chat/talk";
import { Dialog } from "../../ui/Dialog";
import { Invite } from "../../ui/Invite";
import { Net, Payout } from "../../ui/Payout";
import { Roads } from "../../ui/roads/Roads";
import { Standings } from "../../ui/Standings";
import { Loaded } from "../../ui/States";
import { Leave, Menu, Rename } from "./Menu";
import { Pays } from "./Pays";
import { LatestRounds, People } from "./People";
import { ShoeDetails } from "./Shoe";
import type { AtTable, Panel } from "./seat";
import "./Panels.css";

function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="table-section">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

function LastResult({ seat, table }: AtTable) {
  const paid = table.you?.last_payout;
  return (
    <>
      <p>
        {t("net")} {t("sinceSitting")}: <Net amount={seat.sitting.net.value} />
      </p>
      <Section title={t("lastResult")}>
        {paid ? (
          <>
            <Payout bets={paid.bets} />
            <a href={withKey(`/rounds/${paid.round}`)}>{t("replay")}</a>
          </>
        ) : (
          <p class="soft">{t("noResult")}</p>
        )}
      </Section>
    </>
  );
}

function Scoreboard({ table }: Pick<AtTable, "table">) {
  return (
    <>
      <Roads results={table.results} ask={table.ask} />
      <Section title={t("latest")}>
        <LatestRounds table={table} />
      </Section>
    </>
  );
}

export function LeftSide({ seat, table }: AtTable) {
  return (
    <aside class="table-side table-left" aria-label={t("roads")}>
      <Scoreboard table={table} />
      <Section title={t("standings")}>
        <Standings store={seat.store} />
      </Section>
    </aside>
  );
}

export function RightSide({ table, talk }: AtTable & { talk: Talk }) {
  return (
    <aside class="table-side table-right" aria-label={t("whoIsHere")}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a full table makes it scroll */}
      <div class="table-people" tabIndex={0}>
        <Section title={t("whoIsHere")}>
          <People table={table} />
        </Section>
      </div>
      <Section title={t("chat")}>
        <Chat talk={talk} />
      </Section>
    </aside>
  );
}

const TITLES = {
  menu: "menu",
  shoe: "shoe",
  people: "whoIsHere",
  result: "yourResult",
  pays: "paysAndEdges",
  roads: "roads",
  chat: "chat",
  invite: "invite",
  rename: "rename",
  leave: "leave",
} as const satisfies Record<Panel, string>;

/** Whatever the player has opened over the table. */
export function OpenPanel({ talk, sheet, ...at }: AtTable & { talk: Talk; sheet: Answer<Sheet> }) {
  const { seat, table } = at;
  const panel = seat.panel.value;
  if (!panel) return null;
  const contents: Record<Panel, ComponentChildren> = {
    menu: <Menu {...at} />,
    shoe: <ShoeDetails {...at} />,
    people: (
      <>
        <People table={table} />
        <Section title={t("standings")}>
          <Standings store={seat.store} />
        </Section>
      </>
    ),
    result: <LastResult {...at} />,
    pays: <Loaded answer={sheet}>{(loaded) => <Pays spots={loaded.spots} limits={table} />}</Loaded>,
    roads: <Scoreboard table={table} />,
    chat: <Chat talk={talk} />,
    invite: <Invite id={table.table} />,
    rename: <Rename {...at} />,
    leave: <Leave {...at} />,
  };
  return (
    <Dialog
      title={t(TITLES[panel])}
      wide={panel === "roads" || panel === "pays"}
      onClose={() => seat.show(null)}
    >
      {contents[panel]}
    </Dialog>
  );
}
