import type { ServerMessage } from "../../protocol/socket";

/** These errors leave the outcome open, so the same message is sent again. */
export const PASSING_ERRORS = ["unavailable", "rate_limited"];
const OWN_REQUESTS = ["pledge", "seed", "round_pledge", "round_seed"];
export const RESEND_MS = 400;

export function asksForResend(message: ServerMessage): boolean {
  const ours = message.type === "error" && OWN_REQUESTS.includes(message.for ?? "");
  return ours && PASSING_ERRORS.includes(message.code);
}
