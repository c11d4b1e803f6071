/** This file holds a strict JSON reader. `JSON.parse` hides repeated keys and fractions, and has no limits. */
import { MAX_CONTAINERS, MAX_INEXACT, MAX_NESTING, MAX_VALUES } from "../limits";

const VALUES_PER_REPORT = 100_000;

/** `Inexact` is a number with a fraction or an exponent, or past 2^53 - 1, as it was written. */
export class Inexact {
  readonly text: string;
  constructor(text: string) {
    this.text = text;
  }
  toJSON(): string {
    return this.text;
  }
}

export type Json = null | boolean | number | string | Inexact | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export type UnreadableCause =
  | "empty"
  | "too_large"
  | "too_deep"
  | "too_many_values"
  | "not_text"
  | "not_json"
  | "cut_short"
  | "repeated_key"
  | "other_json"
  | "evidence_only"
  | "newer_format";

/**
 * `Unreadable` says why a file could not be read. `detail` is the line, key or format that the cause is
 * about.
 */
export class Unreadable extends Error {
  override readonly cause: UnreadableCause;
  readonly detail: string;
  constructor(cause: UnreadableCause, detail = "") {
    super(`${cause} ${detail}`.trim());
    this.cause = cause;
    this.detail = detail;
  }
}

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Inexact);
}

const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const UNFINISHED = /^(?:[-+.eE\d]*|t|tr|tru|f|fa|fal|fals|n|nu|nul)$/;
const LONE_SURROGATE = /\p{Surrogate}/u;
const WORDS = { true: true, false: false, null: null };
const QUOTE = 34;
const BACKSLASH = 92;

/** `report` is called now and then with the share of the text that has been read. */
export function parseJson(text: string, report: (share: number) => void): Json {
  let at = 0;
  let values = 0;
  let containers = 0;
  let inexact = 0;

  function refuse(): never {
    if (text.length - at < 5 && UNFINISHED.test(text.slice(at))) throw new Unreadable("cut_short");
    throw notJson();
  }

  function notJson(): Unreadable {
    let line = 1;
    for (let place = 0; place < at; place++) if (text[place] === "\n") line++;
    return new Unreadable("not_json", String(line));
  }

  function peek(): string | undefined {
    let next = text[at];
    while (next === " " || next === "\n" || next === "\r" || next === "\t") next = text[++at];
    return next;
  }

  function take(mark: string): boolean {
    const found = peek() === mark;
    if (found) at++;
    return found;
  }

  function readValue(depth: number): Json {
    const first = peek();
    if (first !== "{" && first !== "[") {
      if (++values > MAX_VALUES) throw new Unreadable("too_many_values");
      if (values % VALUES_PER_REPORT === 0) report(at / text.length);
      return first === '"' ? readString() : readScalar();
    }
    if (depth === MAX_NESTING) throw new Unreadable("too_deep");
    if (++containers > MAX_CONTAINERS) throw new Unreadable("too_many_values");
    at++;
    return first === "{" ? readObject(depth + 1) : readList(depth + 1);
  }

  function readObject(depth: number): JsonObject {
    const object: JsonObject = {};
    if (take("}")) return object;
    do {
      if (peek() !== '"') refuse();
      const key = readString();
      if (Object.hasOwn(object, key)) throw new Unreadable("repeated_key", key.slice(0, 80));
      if (!take(":")) refuse();
      const value = readValue(depth);
      if (key === "__proto__") Object.defineProperty(object, key, { value, enumerable: true });
      else object[key] = value;
    } while (take(","));
    return take("}") ? object : refuse();
  }

  function readList(depth: number): Json[] {
    const list: Json[] = [];
    if (take("]")) return list;
    do list.push(readValue(depth));
    while (take(","));
    return take("]") ? list : refuse();
  }

  function readString(): string {
    const start = at++;
    let escaped = false;
    for (let code = text.charCodeAt(at); code !== QUOTE; code = text.charCodeAt(++at)) {
      if (at >= text.length) throw new Unreadable("cut_short");
      if (code < 32) throw notJson();
      if (code === BACKSLASH) {
        escaped = true;
        at++;
      }
    }
    at++;
    return escaped ? unescaped(text.slice(start, at)) : text.slice(start + 1, at - 1);
  }

  function unescaped(quoted: string): string {
    let string: string;
    try {
      string = JSON.parse(quoted);
    } catch {
      throw notJson();
    }
    if (LONE_SURROGATE.test(string)) throw new Unreadable("not_text");
    return string;
  }

  function readScalar(): Json {
    NUMBER.lastIndex = at;
    if (NUMBER.test(text)) {
      const written = text.slice(at, NUMBER.lastIndex);
      at = NUMBER.lastIndex;
      const number = Number(written);
      if (Number.isSafeInteger(number) && !/[.eE]/.test(written)) return number;
      if (++inexact > MAX_INEXACT) throw new Unreadable("too_many_values");
      return new Inexact(written);
    }
    for (const [word, value] of Object.entries(WORDS)) {
      if (text.startsWith(word, at)) {
        at += word.length;
        return value;
      }
    }
    return refuse();
  }

  if (peek() === undefined) throw new Unreadable("empty");
  const value = readValue(0);
  if (peek() !== undefined) throw notJson();
  return value;
}
