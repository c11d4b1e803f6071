import type { ComponentType } from "preact";
import type { PageProps } from "./address";
import TablePage from "./pages/table/TablePage";

// biome-ignore lint/suspicious/noExplicitAny: each page names the parameters of its own path
export type Page = ComponentType<PageProps<any>>;

const explainer = () => import("./pages/learn/LearnPage");

/**
 * `routes` holds every page, by path. `:name` matches one segment. The table is in the first script, since
 * most links lead to one. Any other page's script loads when it is first opened.
 */
export const routes: Record<string, () => Promise<{ default: Page }>> = {
  "/": () => import("./pages/lobby/LobbyPage"),
  "/tables/:id": async () => ({ default: TablePage }),
  "/tables/:id/screen": () => import("./pages/screen/ScreenPage"),
  "/tables/:id/deal": () => import("./pages/dealer/DealerPage"),
  "/tables/:id/rules": () => import("./pages/learn/SheetPage"),
  "/tables/:id/history": () => import("./pages/history/TableHistoryPage"),
  "/streams/:id": () => import("./pages/screen/StreamPage"),
  "/streams/:id/overlay": () => import("./pages/screen/OverlayPage"),
  "/tournaments/:id": () => import("./pages/tournament/TournamentPage"),
  "/tournaments/:id/screen": () => import("./pages/tournament/screen/TournamentScreen"),
  "/tournaments/:id/stream": () => import("./pages/tournament/screen/TournamentStream"),
  "/tournaments/:id/stream/overlay": () => import("./pages/tournament/screen/TournamentOverlay"),
  "/history": () => import("./pages/history/OwnHistoryPage"),
  "/statistics": () => import("./pages/statistics/StatisticsPage"),
  "/rounds/:id": () => import("./pages/replay/RoundPage"),
  "/shoes/:id/replay": () => import("./pages/replay/ShoeReplayPage"),
  "/learn": explainer,
  "/learn/chart": () => import("./pages/learn/ChartPage"),
  "/learn/:step": explainer,
  "/lab": () => import("./pages/lab/LabPage"),
  "/drill": () => import("./pages/learn/DrillPage"),
  "/shoes/:id": () => import("./pages/audit/ShoePage"),
  "/audit": () => import("./pages/audit/AuditPage"),
  "/account": () => import("./pages/account/AccountPage"),
  "/console": () => import("./pages/console/ConsolePage"),
  "/moderate": () => import("./pages/console/ModeratePage"),
  "/evenings": () => import("./pages/history/EveningsPage"),
  "/log": () => import("./pages/log/LogPage"),
};
