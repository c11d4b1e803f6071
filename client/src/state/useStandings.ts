import { useEffect, useState } from "preact/hooks";
import { type ApiFailure, api } from "../net/api";
import type { Answer } from "../net/useAnswer";
import type { Standings } from "../protocol/api";
import type { TableStore } from "./store";

/** A round ends for everyone at once, so a crowd spreads its requests out. */
const SPREAD_MS_PER_PERSON = 5;
const MAX_SPREAD_MS = 15_000;

/** Other tables and the host move the standings too, and this table's socket says nothing of that. */
const REFRESH_MS = 5000;
const REFRESH_MS_PER_PERSON = 50;

/**
 * `useStandings` returns the standings while `wanted`: after each round that this view has shown as settled,
 * and at intervals.
 */
export function useStandings(store: TableStore, wanted: boolean): Answer<Standings> {
  const table = store.shown.value;
  const open = store.connection.value === "open";
  const [got, setGot] = useState<{ data?: Standings; failure?: ApiFailure }>({});
  const [attempt, setAttempt] = useState(0);
  const moment = JSON.stringify([table?.shoe, table?.results.length, table?.evening, attempt]);

  // A player who is renamed, banned or deleted leaves the list without waiting for the next look.
  useEffect(
    () =>
      store.subscribe((message) => {
        if (message.type === "host_acted" && message.entry.player) setAttempt((count) => count + 1);
      }),
    [store],
  );

  useEffect(() => {
    if (!wanted || !open) return;
    let current = true;
    const people = () => {
      const { seated = 0, watching = 0 } = store.shown.peek()?.crowd ?? {};
      return seated + watching;
    };
    const ask = async () => {
      await api<Standings>(`${store.route}/standings`).then(
        (data) => current && setGot({ data }),
        (failure: ApiFailure) => current && setGot(({ data }) => ({ data, failure })),
      );
      if (current) timer = setTimeout(ask, REFRESH_MS + people() * REFRESH_MS_PER_PERSON);
    };
    let timer = setTimeout(ask, Math.random() * Math.min(MAX_SPREAD_MS, people() * SPREAD_MS_PER_PERSON));
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [store, wanted, open, moment]);

  return { ...got, reload: () => setAttempt(attempt + 1) };
}
