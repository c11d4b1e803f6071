/** This file checks the form of each value in an audit file, before anything is worked out from it. */

import { SIDE_SPOTS } from "../../protocol/rules";
import { type FileFault, type Finding, type Form, finding } from "../findings";
import { MAIN_SPOTS, type PaidBet, type ShoeRules, VARIANTS } from "../pays";
import { Inexact, isObject, type Json, type JsonObject } from "./json";
import { SEALED_FORMAT } from "./reader";

export interface AuditBet extends PaidBet {
  player_id: string;
}

export interface AuditRound {
  id: string;
  number: number;
  seal: string;
  player: string[];
  banker: string[];
  winner: string;
  settled_at: number;
  bets: AuditBet[];
}

export interface BlindRound extends AuditRound {
  bets_hash: string;
  round_pledges_hash: string;
  player_seeds: string[];
  missing: string[];
}

interface AnyFile {
  shoe: string;
  table: string;
  number: number;
  rules: ShoeRules;
  commitment: string;
  server_seed: string;
  ended: string;
  public_key: string;
  signature: string;
}

export interface SealedFile extends AnyFile {
  kind: "sealed";
  pledges: string[];
  player_seeds: string[];
  seal: string;
  burn: string[];
  rounds: AuditRound[];
}

export interface BlindFile extends AnyFile {
  kind: "blind";
  rounds: BlindRound[];
}

export interface RealFile extends Omit<AnyFile, "commitment" | "server_seed"> {
  kind: "real";
  rounds: Omit<AuditRound, "seal">[];
  voided: { id: string; cards: string[]; reason: string }[];
}

/** `kind` is not in the file. It follows from the format and the rules. */
export type AuditFile = SealedFile | BlindFile | RealFile;

/** These are the kinds of shoe that the second format holds. */
export const NAMED_KINDS = ["blind", "real"] as const;

type Report = (problem: Finding<FileFault>) => void;
/** A `Shape` reports what is wrong with the value of `field`. */
type Shape = (value: Json, field: string, round: number | null, report: Report) => void;

function shown(value: Json): string {
  if (value instanceof Inexact) return value.text;
  return Array.isArray(value) ? "[…]" : isObject(value) ? "{…}" : JSON.stringify(value);
}

function shape(form: Form, fits: (value: Json) => boolean, should?: string): Shape {
  return (value, field, round, report) => {
    if (!fits(value)) report(finding(`not_${form}`, round, field, shown(value), should));
  };
}

function oneOf(allowed: readonly Json[]): Shape {
  return (value, field, round, report) => {
    if (!allowed.includes(value))
      report(finding("not_allowed", round, field, shown(value), allowed.join(", ")));
  };
}

function listOf(item: Shape): Shape {
  return (value, field, round, report) => {
    if (!Array.isArray(value)) return report(finding("not_list", round, field, shown(value)));
    value.forEach((each, place) => {
      item(each, field, field === "rounds" && isObject(each) ? place + 1 : round, report);
    });
  };
}

/** Unknown fields are ignored, except that the whole file holds no fractions. */
const anything: Shape = (value, field, round, report) => {
  if (value instanceof Inexact) report(finding("not_integer", round, field, value.text));
  else if (Array.isArray(value)) for (const each of value) anything(each, field, round, report);
  else if (isObject(value))
    for (const [key, each] of Object.entries(value)) anything(each, key, round, report);
};

function objectOf(fields: Record<string, Shape>): Shape {
  const known = Object.entries(fields);
  return (value, field, round, report) => {
    if (!isObject(value)) return report(finding("not_object", round, field, shown(value)));
    for (const [key, fieldShape] of known) {
      const each = value[key];
      if (each === undefined) report(finding("missing", round, key));
      else fieldShape(each, key, round, report);
    }
    for (const key in value)
      if (!Object.hasOwn(fields, key)) anything(value[key] as Json, key, round, report);
  };
}

const matches = (pattern: RegExp) => (value: Json) => typeof value === "string" && pattern.test(value);
const range = (least: number, most: number) =>
  shape("range", (value) => typeof value === "number" && value >= least && value <= most, `${least}–${most}`);

const text = shape("text", (value) => typeof value === "string" && value !== "");
const count = shape("count", (value) => typeof value === "number" && value >= 1);
const amount = shape("amount", (value) => typeof value === "number" && value >= 0);
const hex = shape("hex", matches(/^[0-9a-f]{64}$/));
const cards = listOf(shape("card", matches(/^[A2-9TJQK][CDHS]$/)));

const bet = objectOf({
  player_id: text,
  spot: oneOf([...MAIN_SPOTS, ...SIDE_SPOTS]),
  stake: shape("stake", (value) => typeof value === "number" && value > 0 && value % 100 === 0),
  returned: amount,
  commission: amount,
});

const RULES = {
  decks: range(6, 8),
  cut_card: range(12, 104),
  variant: oneOf(VARIANTS),
  commission_bp: range(0, 2500),
  tie_pays: oneOf([8, 9]),
  side_bets: listOf(oneOf(SIDE_SPOTS)),
};
const ROUND = {
  id: text,
  number: count,
  player: cards,
  banker: cards,
  winner: oneOf(MAIN_SPOTS),
  settled_at: amount,
  bets: listOf(bet),
};
const HEAD = {
  shoe: text,
  table: text,
  number: count,
  ended: text,
  public_key: hex,
  signature: shape("signature", matches(/^[0-9a-f]{128}$/)),
};
const COMMITTED = { commitment: hex, server_seed: hex };
const hexes = listOf(hex);

const FILES: Record<AuditFile["kind"], Shape> = {
  sealed: objectOf({
    ...HEAD,
    ...COMMITTED,
    rules: objectOf(RULES),
    pledges: hexes,
    player_seeds: hexes,
    seal: hex,
    burn: cards,
    rounds: listOf(objectOf({ ...ROUND, seal: hex })),
  }),
  blind: objectOf({
    ...HEAD,
    ...COMMITTED,
    rules: objectOf({ ...RULES, shoe: oneOf(NAMED_KINDS) }),
    rounds: listOf(
      objectOf({
        ...ROUND,
        seal: hex,
        bets_hash: hex,
        round_pledges_hash: hex,
        player_seeds: hexes,
        missing: hexes,
      }),
    ),
  }),
  real: objectOf({
    ...HEAD,
    rules: objectOf(RULES),
    rounds: listOf(objectOf(ROUND)),
    voided: listOf(objectOf({ id: text, cards, reason: text })),
  }),
};

/** A file of the second format whose rules name no kind is held to a blind shoe's form, which it fails. */
export function kindOfFile({ format, rules }: JsonObject): AuditFile["kind"] {
  if (format === SEALED_FORMAT) return "sealed";
  return NAMED_KINDS.find((kind) => isObject(rules) && rules.shoe === kind) ?? "blind";
}

/** `checkForm` returns the file, if every value has its form. */
export function checkForm(file: JsonObject, report: Report): AuditFile | null {
  const kind = kindOfFile(file);
  let sound = true;
  FILES[kind](file, "", null, (problem) => {
    sound = false;
    report(problem);
  });
  return sound ? ({ ...file, kind } as unknown as AuditFile) : null;
}
