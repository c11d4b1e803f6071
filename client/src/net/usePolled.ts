import { useEffect } from "preact/hooks";
import { pageVisible } from "../visibility";
import { type Answer, useAnswer } from "./useAnswer";

const POLL_MS = 2000;

export const isShutOut = ({ failure }: Answer<unknown>) =>
  ["not_host", "not_moderator"].includes(failure?.code ?? "");

/**
 * `usePolled` returns an answer that is kept fresh while the page is in view. Each request waits for the one
 * before it.
 */
export function usePolled<T>(path: string | null): Answer<T> {
  const answer = useAnswer<T>(path);
  const { data, failure, reload } = answer;
  const wanted = pageVisible.value && !isShutOut(answer);
  useEffect(() => {
    if (!wanted || !(data || failure)) return;
    const timer = setTimeout(reload, POLL_MS);
    return () => clearTimeout(timer);
  }, [wanted, data, failure, reload]);
  return answer;
}
