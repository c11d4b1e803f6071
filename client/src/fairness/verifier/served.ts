/** This file audits a shoe that this server dealt. */

import { withKey } from "../../address";
import { withRoot } from "../../root";
import { MAX_FILE_BYTES } from "../limits";
import type { ShoeRecord } from "../shoeRecord";
import type { Outcome } from "./audit";
import AuditWorker from "./audit.worker?worker";
import { runAudit, type Watching } from "./runAudit";

const SILENCE_MS = 60_000;

interface Fetching extends Watching {
  maxBytes?: number;
  expectedBytes?: number | null;
}

export function auditAddress(shoe: string): string {
  return withKey(`/api/shoes/${encodeURIComponent(shoe)}/audit`);
}

/**
 * `downloadAudit` resolves to null once the file passes `maxBytes`. It rejects when the server does not give
 * the file, or falls silent.
 */
export async function downloadAudit(shoe: string, fetching: Fetching = {}): Promise<Blob | null> {
  const { maxBytes = MAX_FILE_BYTES, expectedBytes, onProgress, signal } = fetching;
  const download = new AbortController();
  const stop = () => download.abort();
  signal?.addEventListener("abort", stop);
  let timer = setTimeout(stop, SILENCE_MS);
  try {
    // A cached copy would hide a file that has been rewritten since.
    const response = await fetch(withRoot(auditAddress(shoe)), {
      signal: download.signal,
      cache: "no-cache",
    });
    if (!response.ok || !response.body)
      throw new Error(`The audit file was answered with ${response.status}`);
    const reader = response.body.getReader();
    const parts: BlobPart[] = [];
    for (let size = 0; size <= maxBytes; ) {
      const { done, value } = await reader.read();
      if (done) return new Blob(parts, { type: "application/json" });
      clearTimeout(timer);
      timer = setTimeout(stop, SILENCE_MS);
      parts.push(value);
      size += value.length;
      onProgress?.({ stage: "downloading", share: expectedBytes ? Math.min(1, size / expectedBytes) : null });
    }
    stop();
    return null;
  } finally {
    clearTimeout(timer);
  }
}

export function auditServed(
  shoe: string,
  file: Blob,
  shoeRecord: ShoeRecord | null,
  watching?: Watching,
): Promise<Outcome> {
  return runAudit(AuditWorker, file, { shoe, shoeRecords: shoeRecord ? [shoeRecord] : [] }, watching);
}
