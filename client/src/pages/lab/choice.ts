import { CHIP } from "../../protocol/rules";

/** `DEFAULTS` holds what the page shows first. A result's link has the same names, with amounts in chips. */
const DEFAULTS = {
  system: "martingale",
  against: "",
  spot: "banker",
  bankroll: "1000",
  hands: "200",
  seed: "1",
};

export type Choice = typeof DEFAULTS;

/** `choiceIn` reads a link's query or the form's fields. The server judges the values. */
export function choiceIn(fields: URLSearchParams | FormData): Choice {
  const entries = Object.entries(DEFAULTS).map(([name, usual]) => [name, String(fields.get(name) || usual)]);
  return Object.fromEntries(entries) as Choice;
}

export function queryOf(choice: Choice): string {
  return `?${new URLSearchParams(Object.entries(choice).filter(([, value]) => value))}`;
}

export function routeOf({ system, against, bankroll, ...rest }: Choice): string {
  const query = new URLSearchParams({
    system,
    bankroll: String(Math.round(Number(bankroll) * CHIP)),
    ...rest,
  });
  if (against && against !== system) query.append("system", against);
  return `/api/lab?${query}`;
}
