import { useEffect, useState } from "preact/hooks";
import { type ApiFailure, api } from "../net/api";
import type { Answer } from "../net/useAnswer";
import type { Standings } from "../protocol/api";
import type { TableStore } from "./store";

/** A round ends for everyone at once, so a crowd spreads its requests out. */
const SPREAD_MS_PER_PERSON = 5;
const MAX_SPREAD_MS = 15_000;

/** The standings, asked for again after each round that this view has shown as settled, while `wanted`. */
export function useStandings(store: TableStore, wanted: boolean): Answer<Standings> {
  const table = store.shown.value;
  const open = store.connection.value === "open";
  const [got, setGot] = useState<{ data?: Standings; failure?: ApiFailure }>({});
  const [attempt, setAttempt] = useState(0);
  const { started_at, ended_at } = table?.evening ?? {};
  const moment = [table?.shoe, table?.results.length, started_at, ended_at, attempt].join();

  useEffect(() => {
    if (!wanted || !open) return;
    let current = true;
    const ask = () =>
      api<Standings>(`/api/tables/${encodeURIComponent(store.id)}/standings`).then(
        (data) => current && setGot({ data }),
        (failure: ApiFailure) => current && setGot(({ data }) => ({ data, failure })),
      );
    const { seated = 0, watching = 0 } = store.shown.peek()?.crowd ?? {};
    const spreadMs = Math.min(MAX_SPREAD_MS, (seated + watching) * SPREAD_MS_PER_PERSON);
    const timer = setTimeout(ask, Math.random() * spreadMs);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [store, wanted, open, moment]);

  return { ...got, reload: () => setAttempt(attempt + 1) };
}
