import { useEffect, useRef, useState } from "preact/hooks";
import { ApiFailure, api } from "./api";

const FIRST_TRY_MS = 1000;
const LONGEST_TRY_MS = 6000;

export const isUnreachable = (failure: unknown) =>
  failure instanceof ApiFailure && failure.code === "unreachable";

/** `whenServerBack` calls `then` once the server answers. It returns a function that stops asking. */
export function whenServerBack(then: () => void): () => void {
  let waiting = true;
  let tries = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const stop = () => {
    waiting = false;
    clearTimeout(timer);
    removeEventListener("online", ask);
  };
  const later = () => {
    clearTimeout(timer);
    const longest = Math.min(LONGEST_TRY_MS, FIRST_TRY_MS * 2 ** tries++);
    if (waiting) timer = setTimeout(ask, longest * (1 + Math.random()) * 0.5);
  };
  const ask = () =>
    api("/healthz").then(() => {
      if (!waiting) return;
      stop();
      then();
    }, later);
  addEventListener("online", ask);
  later();
  return stop;
}

/**
 * `useServerBack` says whether the server has answered since `outage`, which is any truthy value that stands
 * for one failure.
 */
export function useServerBack(outage: unknown, then?: () => void): boolean {
  const [over, setOver] = useState<unknown>();
  const latest = useRef(then);
  latest.current = then;
  useEffect(() => {
    if (!outage) return setOver(undefined);
    return whenServerBack(() => {
      setOver(() => outage);
      latest.current?.();
    });
  }, [outage]);
  return Boolean(outage) && over === outage;
}
