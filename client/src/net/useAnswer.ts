import { useCallback, useEffect, useState } from "preact/hooks";
import { type ApiFailure, api } from "./api";
import { isUnreachable, whenServerBack } from "./useServerBack";

export interface Answer<T> {
  data?: T;
  failure?: ApiFailure;
  /** `reload` asks again, and keeps `data` on show meanwhile. */
  reload: () => void;
}

/**
 * `useAnswer` fetches `path`, and again when it changes or the server is back after an outage. A null path
 * fetches nothing.
 */
export function useAnswer<T>(path: string | null): Answer<T> {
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

  return got?.path === path ? { data: got.data, failure: got.failure, reload } : { reload };
}
