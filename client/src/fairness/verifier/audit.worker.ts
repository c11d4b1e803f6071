/** This file audits one file away from the page, which a large shoe would freeze for seconds. */
import { type AuditRequest, audit } from "./audit";

addEventListener("message", ({ data }: MessageEvent<{ bytes: ArrayBuffer; request: AuditRequest }>) => {
  const outcome = audit(new Uint8Array(data.bytes), data.request, (progress) => postMessage({ progress }));
  postMessage({ outcome });
});
