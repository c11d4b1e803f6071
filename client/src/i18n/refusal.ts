import { t } from "../locales/en/forms";
import { ApiFailure } from "../net/api";

const sentence = t as (key: string, values?: Record<string, string>) => string;
const FIGURE = /U\+[\dA-F]+|\b\d+\b/;

/**
 * `refusalSentence` returns why a request failed, in the page's language where there are words for it.
 *
 * One code can have several causes. The server's English sentence, less its figure, tells them apart.
 */
export function refusalSentence(problem: Error): string {
  if (!(problem instanceof ApiFailure)) return problem.message;
  const pattern = problem.message.replace(FIGURE, "{figure}");
  const [key = problem.code] = Object.entries(t.english).find(([, english]) => english === pattern) ?? [];
  return t.has(key) ? sentence(key, { figure: FIGURE.exec(problem.message)?.[0] ?? "" }) : problem.message;
}
