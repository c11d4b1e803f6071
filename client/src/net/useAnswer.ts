import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { type ApiFailure, api } from "./api";
import { isUnreachable, whenServerBack } from "./useServerBack";

export interface Answer<T> {
  data?: T;
  failure?: ApiFailure;
  /** `reload` asks again, and keeps `data` on show meanwhile. */
  reload: () => void;
}

/**
 * `useAnswer` fetches `path`, and again when it or `version` changes, or the server is back after an outage.
 * A null path fetches nothing.
 */
export function useAnswer<T>(path: string | null, version: unknown = null): Answer<T> {
  const [got, setGot] = useState<{ path: string; data?: T; failure?: ApiFailure }>();
  const [attempt, setAttempt] = useState(0);
  const reload = useCallback(() => setAttempt((count) => count + 1), []);

  useEffect(() => {
    if (path === null) return;
    let wanted = true;
    let stopWaiting: (() => void) | undefined;
    api<T>(path).then(
      (data) => wanted && setGot({ path, data }),
      (failure: ApiFailure) => {
        if (!wanted) return;
        setGot((old) => ({ path, failure, data: old?.path === path ? old.data : undefined }));
        if (isUnreachable(failure) || failure.status === 503) stopWaiting = whenServerBack(reload);
      },
    );
    return () => {
      wanted = false;
      stopWaiting?.();
    };
  }, [path, attempt, reload]);

  const { data, failure } = got?.path === path ? got : {};
  const fetched = useRef(version);
  // Each request waits for the one before it, so that a version that keeps changing does not starve the page.
  useEffect(() => {
    if (fetched.current === version || !(data || failure)) return;
    fetched.current = version;
    reload();
  }, [version, data, failure, reload]);

  return { data, failure, reload };
}
