import { useCallback, useEffect, useState } from "preact/hooks";
import { type ApiFailure, api } from "./api";

export interface Answer<T> {
  data?: T;
  failure?: ApiFailure;
  /** Ask again, keeping `data` on show meanwhile. */
  reload: () => void;
}

/** GET `path`, and again when it changes or the network comes back after a failure. Null asks nothing. */
export function useAnswer<T>(path: string | null): Answer<T> {
  const [got, setGot] = useState<{ path: string; data?: T; failure?: ApiFailure }>();
  const [attempt, setAttempt] = useState(0);
  const reload = useCallback(() => setAttempt((count) => count + 1), []);

  useEffect(() => {
    if (path === null) return;
    let wanted = true;
    api<T>(path).then(
      (data) => wanted && setGot({ path, data }),
      (failure: ApiFailure) => {
        if (!wanted) return;
        setGot((old) => ({ path, failure, data: old?.path === path ? old.data : undefined }));
        addEventListener("online", reload);
      },
    );
    return () => {
      wanted = false;
      removeEventListener("online", reload);
    };
  }, [path, attempt, reload]);

  return got?.path === path ? { data: got.data, failure: got.failure, reload } : { reload };
}
