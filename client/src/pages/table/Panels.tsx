import { useEffect } from "preact/hooks";
import { withText } from "../../i18n/text";
import { t } from "../../locales/en/table";
import type { Answer } from "../../net/useAnswer";
import type { Sheet } from "../../protocol/learn";
import type { Talk } from "../../ui/chat/talk";
import { Dialog } from "../../ui/Dialog";
import { onDemand } from "../../ui/onDemand";
import type { AtTable, Panel } from "./seat";
import "./Panels.css";

const PREFETCH_AFTER_MS = { betting: 2000, watching: 60_000 };

const Left = onDemand(async () => (await import("./Sides")).Left);
const Right = onDemand(async () => (await import("./Sides")).Right);
const PanelContents = onDemand(async () => (await import("./PanelContents")).PanelContents);

export function LeftSide(at: AtTable) {
  return (
    <aside class="table-side table-left" aria-label={t("roads")}>
      <Left {...at} />
    </aside>
  );
}

export function RightSide(props: AtTable & { talk: Talk }) {
  return (
    <aside class="table-side table-right" aria-label={t("whoIsHere")}>
      <Right {...props} />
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
  colour: "colour",
  leave: "leave",
} as const satisfies Record<Panel, string>;

/** `OpenPanel` shows whatever the player has opened over the table. */
export function OpenPanel(props: AtTable & { talk: Talk; sheet: Answer<Sheet> }) {
  const { seat, table } = props;
  const panel = seat.panel.value;
  const connected = seat.store.connection.value === "open";
  const hasBet = Boolean(table.you?.revision || table.you?.last_payout);
  // The dialogs are fetched once they cannot delay the first bet, so that they open during an outage too.
  useEffect(() => {
    if (!connected) return;
    const waitMs = PREFETCH_AFTER_MS[hasBet ? "betting" : "watching"];
    const timer = setTimeout(() => withText(import("./PanelContents")).catch(() => {}), waitMs);
    return () => clearTimeout(timer);
  }, [connected, hasBet]);
  if (!panel) return null;
  return (
    <Dialog
      title={t(TITLES[panel])}
      wide={panel === "roads" || panel === "pays"}
      onClose={() => seat.show(null)}
    >
      <PanelContents {...props} panel={panel} />
    </Dialog>
  );
}
