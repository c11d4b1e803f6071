import { streamToken, withKey } from "../address";
import { t } from "../locales/en/common";
import type { Failure } from "../protocol/api";
import { withRoot } from "../root";
import { getWithKey } from "./keyed";

const TIMEOUT_MS = 30_000;

/**
 * `ApiFailure` is the server's `Failure`. When it did not answer, `status` is 0 and `code` is `unreachable`.
 */
export class ApiFailure extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/**
 * `api` calls a route with the page's `key`. It resolves to the route's JSON (undefined for a 204) or throws
 * `ApiFailure`.
 */
export function api<Answer = void>(
  path: string,
  method: Method = "GET",
  body?: unknown,
  headers?: Record<string, string>,
): Promise<Answer> {
  if (path.startsWith("/api/stream/"))
    return request(path, method, body, { authorization: `Bearer ${streamToken()}` });
  return method === "GET" ? getWithKey(path, request) : request(withKey(path), method, body, headers);
}

async function request<Answer>(
  path: string,
  method: Method = "GET",
  body?: unknown,
  headers?: Record<string, string>,
): Promise<Answer> {
  let response: Response;
  let text: string;
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), TIMEOUT_MS);
  try {
    response = await fetch(withRoot(path), {
      method,
      signal: patience.signal,
      headers,
      ...(body !== undefined && {
        headers: { "content-type": "application/json", ...headers },
        body: JSON.stringify(body),
      }),
    });
    clearTimeout(timer);
    text = await response.text();
  } catch {
    throw new ApiFailure(0, "unreachable", t("unreachable"));
  }
  let answer: unknown;
  try {
    answer = text ? JSON.parse(text) : undefined;
  } catch {
    // The answer is a proxy's error page, or a network's sign-in page.
    throw new ApiFailure(response.status, "unreachable", t("unreachable"));
  }
  if (response.ok) return answer as Answer;
  const failure = answer as Partial<Failure> | undefined;
  // A proxy whose server is down may send no page at all.
  if (response.status > 500 && !failure?.code)
    throw new ApiFailure(response.status, "unreachable", t("unreachable"));
  throw new ApiFailure(response.status, failure?.code ?? "failed", failure?.message ?? t("failed"));
}

/**
 * `isSignedIn` says whether the browser's cookie names a player at this moment. Any tab may have changed it.
 */
export function isSignedIn(): Promise<boolean> {
  return api("/api/me").then(
    () => true,
    (failure: ApiFailure) => (failure.status === 401 ? false : Promise.reject(failure)),
  );
}
