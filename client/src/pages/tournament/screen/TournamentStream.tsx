import { type PageProps, streamToken } from "../../../address";
import { useWakeLock } from "../../../visibility";
import { StreamEnded } from "../../screen/StreamPage";
import { pathOf } from "../paths";
import { Unopened } from "../Unopened";
import { type TournamentStore, useGoTo, useTournament } from "../useTournament";
import { Screen } from "./TournamentScreen";

/** `useStreamedTournament` watches by this page's link, and moves to `page` of the tournament's next run. */
export function useStreamedTournament(id: string, page: string): TournamentStore {
  const store = useTournament(id, { stream: streamToken() });
  const next = store.update.value?.tournament.next;
  useGoTo(next ? `${pathOf(next, page)}#${store.stream}` : null);
  return store;
}

/** `TournamentStream` is a tournament's big screen without the way in. */
export default function TournamentStream({ params }: PageProps<"id">) {
  const store = useStreamedTournament(params.id, "/stream");
  const [update, connection] = [store.update.value, store.connection.value];
  useWakeLock();
  if (connection === "missing") return <StreamEnded />;
  if (!update) return <Unopened store={store} />;
  return <Screen update={update} lost={connection === "lost"} stream={store.stream} />;
}
