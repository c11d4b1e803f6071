import { t as common } from "../../locales/en/common";
import { t } from "../../locales/en/tournament";
import { Shell } from "../../ui/Shell";
import { Failed, Loading, NotFound } from "../../ui/States";
import type { TournamentStore } from "./useTournament";

/** `Unopened` is the page of a tournament that is loading, is not there, or cannot be reached. */
export function Unopened({ store }: { store: TournamentStore }) {
  const connection = store.connection.value;
  if (connection === "missing") {
    return (
      <Shell title={common("notFound")}>
        <NotFound why={t("notFound")} />
      </Shell>
    );
  }
  if (connection !== "lost") return <Loading />;
  return (
    <Shell title={t("tournament")}>
      <Failed message={common("unreachable")} retry={() => store.socket.connect()} />
    </Shell>
  );
}
