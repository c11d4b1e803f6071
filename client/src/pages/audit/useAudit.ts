import { useEffect, useState } from "preact/hooks";
import type { Outcome, Progress } from "../../fairness/verifier/audit";
import type { Watching } from "../../fairness/verifier/runAudit";

export type Job = (watching: Required<Watching>) => Promise<{ outcome: Outcome; file: Blob | null }>;

export type AuditState =
  | { kind: "running"; progress: Progress }
  | { kind: "stopped" }
  | { kind: "done"; outcome: Outcome; file: Blob | null };

/** `useAudit` runs `job`, and drops it when another takes its place. */
export function useAudit(job: Job): AuditState {
  const [latest, setLatest] = useState<{ job: Job; state: AuditState }>();
  useEffect(() => {
    const running = new AbortController();
    const show = (state: AuditState) => running.signal.aborted || setLatest({ job, state });
    job({ signal: running.signal, onProgress: (progress) => show({ kind: "running", progress }) }).then(
      (result) => show({ kind: "done", ...result }),
      () => show({ kind: "stopped" }),
    );
    return () => running.abort();
  }, [job]);
  return latest?.job === job
    ? latest.state
    : { kind: "running", progress: { stage: "reading", share: null } };
}
