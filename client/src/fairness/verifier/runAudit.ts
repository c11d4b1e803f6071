import { MAX_FILE_BYTES } from "../limits";
import type { AuditRequest, Outcome, Progress } from "./audit";

export const TOO_LARGE: Outcome = { kind: "unreadable", cause: "too_large", detail: "" };

export interface Watching {
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}

/** `runAudit` audits `file` in a worker of its own. It rejects if the file or the worker cannot be loaded. */
export async function runAudit(
  AuditWorker: new () => Worker,
  file: Blob,
  request: AuditRequest,
  { onProgress, signal }: Watching = {},
): Promise<Outcome> {
  if (file.size > MAX_FILE_BYTES) return TOO_LARGE;
  const bytes = await file.arrayBuffer();
  signal?.throwIfAborted();
  const worker = new AuditWorker();
  return new Promise<Outcome>((resolve, reject) => {
    signal?.addEventListener("abort", reject);
    worker.onerror = reject;
    worker.onmessage = ({ data }) => (data.outcome ? resolve(data.outcome) : onProgress?.(data.progress));
    worker.postMessage({ bytes, request }, [bytes]);
  }).finally(() => worker.terminate());
}
