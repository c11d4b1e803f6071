import { useEffect, useRef } from "preact/hooks";
import { type Answer, useAnswer } from "../../net/useAnswer";
import type { RoundDetail } from "../../protocol/api";

const pathOf = (id: string | null) => (id === null ? null : `/api/rounds/${encodeURIComponent(id)}`);

/**
 * `useRound` fetches a round. The one after it is fetched meanwhile, so that a shoe plays through without a
 * gap.
 */
export function useRound(id: string | null): Answer<RoundDetail> {
  const round = useAnswer<RoundDetail>(pathOf(id));
  const ahead = useAnswer<RoundDetail>(pathOf(round.data?.next ?? null)).data;
  const kept = useRef<RoundDetail>(undefined);
  useEffect(() => {
    if (ahead) kept.current = ahead;
  }, [ahead]);
  return round.data || kept.current?.id !== id ? round : { data: kept.current, reload: round.reload };
}
