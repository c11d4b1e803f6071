import type { ComponentChildren } from "preact";
import { withKey } from "../../address";
import { t } from "../../locales/en/table";
import type { Answer } from "../../net/useAnswer";
import type { Sheet } from "../../protocol/learn";
import { Chat } from "../../ui/chat/Chat";
import type { Talk } from "../../ui/chat/talk";
import { Invite } from "../../ui/Invite";
import { Net, Payout } from "../../ui/Payout";
import { Loaded } from "../../ui/States";
import { Colours } from "./Colours";
import { Leave, Menu, Rename } from "./Menu";
import { Pays } from "./Pays";
import { People } from "./People";
import { ShoeDetails } from "./Shoe";
import { Ranks, Scoreboard, Section } from "./Sides";
import type { AtTable, Panel } from "./seat";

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

type Props = AtTable & { panel: Panel; talk: Talk; sheet: Answer<Sheet> };

export function PanelContents({ panel, talk, sheet, ...at }: Props) {
  const { table } = at;
  const contents: Record<Panel, ComponentChildren> = {
    menu: <Menu {...at} />,
    shoe: <ShoeDetails {...at} />,
    people: (
      <>
        <People table={table} />
        <Ranks {...at} />
      </>
    ),
    result: <LastResult {...at} />,
    pays: <Loaded answer={sheet}>{(loaded) => <Pays spots={loaded.spots} limits={table} />}</Loaded>,
    roads: <Scoreboard table={table} />,
    chat: <Chat talk={talk} />,
    invite: <Invite id={table.tournament ?? table.table} to={table.tournament ? "tournaments" : "tables"} />,
    rename: <Rename {...at} />,
    colour: table.you && <Colours person={table.you.player} />,
    leave: <Leave {...at} />,
  };
  return <>{contents[panel]}</>;
}
