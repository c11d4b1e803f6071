import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { vector } from "../house.testing";
import { MAX_FILE_BYTES } from "../limits";
import { audit } from "./audit";

const file = JSON.parse(vector("audit.json"));
const compact = JSON.stringify(file);
const pretty = JSON.stringify(file, null, "\t");

function verdict(content: string | Uint8Array): string {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  const outcome = audit(bytes, { shoe: null, shoeRecords: [] }, () => {});
  if (outcome.kind === "unreadable") return `${outcome.cause} ${outcome.detail}`.trim();
  return outcome.failures.length === 0 ? "passes" : "fails";
}

const nested = (depth: number) =>
  `{"format":"baccarat-audit/1","x":${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}`;

test.each([
  ["CRLF and a last line end", `${pretty.replaceAll("\n", "\r\n")}\r\n`, "passes"],
  ["keys in another order", JSON.stringify(Object.fromEntries(Object.entries(file).reverse())), "passes"],
  ["escaped letters", compact.replace('"main"', '"\\u006dain"').replace("audit/1", "audit\\/1"), "passes"],
  ["a UTF-8 mark", `\ufeff${pretty}`, "passes"],
  ["a mark added twice", `\ufeff\ufeff${pretty}`, "passes"],
  ["UTF-16 from PowerShell", Buffer.from(`\ufeff${pretty}\r\n`, "utf16le"), "passes"],
  ["big-endian UTF-16", Buffer.from(`\ufeff${pretty}`, "utf16le").swap16(), "passes"],
  ["UTF-16 with no mark", Buffer.from(pretty, "utf16le"), "passes"],
  ["nothing", " \n", "empty"],
  ["a web page", "\n<!doctype html>", "not_json 2"],
  ["two files in one", compact + compact, "not_json 1"],
  ["a last comma", '{"a":[1,]}', "not_json 1"],
  ["NaN", '{"a":NaN}', "not_json 1"],
  ["a leading zero", '{"a":01}', "not_json 1"],
  ["a bad escape", '{"a":"\\q"}', "not_json 1"],
  ["half a surrogate pair", '{"a":"\\ud800"}', "not_text"],
  ["gzip", gzipSync(compact), "not_text"],
  ["half a character after the end", Buffer.concat([Buffer.from(compact), Buffer.from([0xe5])]), "not_text"],
  ["a cut through a character", Buffer.from('{"a":"庄').subarray(0, -1), "cut_short"],
  ["a list", "[]", "other_json"],
  ["an error's body", '{"code":"not_revealed"}', "other_json"],
  ["another format", '{"format":"poker/1"}', "other_json"],
  ["a newer format", compact.replace("audit/1", "audit/3"), "newer_format baccarat-audit/3"],
  ["a repeated key", compact.replace('"stake":', '"stake":1,"st\\u0061ke":'), "repeated_key stake"],
  ["a repeated __proto__", '{"__proto__":1,"__proto__":2}', "repeated_key __proto__"],
  ["32 levels", nested(32), "fails"],
  ["33 levels", nested(33), "too_deep"],
  ["as many fractions as the command takes", `[${"0.5,".repeat(100_000)}1]`, "other_json"],
  ["one fraction more", `[${"0.5,".repeat(100_001)}1]`, "too_many_values"],
  ["a million levels", "[".repeat(1e6), "too_deep"],
])("%s", (_, content, expected) => {
  expect(verdict(content)).toBe(expected);
});

test("a file over the limit is refused unread", () => {
  expect(verdict(new Uint8Array(MAX_FILE_BYTES + 1))).toBe("too_large");
});

test("a file cut anywhere is cut short", () => {
  const text = '{"a": [true, false, null, -12.5e+3, "x\\"\\u00e9"], "b": {}}';
  const verdicts = new Set(
    Array.from({ length: text.length - 1 }, (_, cut) => verdict(text.slice(0, cut + 1))),
  );
  expect([...verdicts]).toEqual(["cut_short"]);
});

test("no damage makes the verifier throw", () => {
  const short = JSON.stringify({ ...file, rounds: file.rounds.slice(0, 2) });
  const marks = Buffer.from('{}[]",:\\0.e-tnA \x00\xff', "latin1");
  let state = 1;
  const below = (limit: number) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
  const seen = new Set<string | undefined>();
  for (let run = 0; run < 600; run++) {
    const bytes = Buffer.from(short);
    for (let edits = 1 + below(3); edits > 0; edits--)
      bytes[below(bytes.length)] = marks[below(marks.length)] ?? 0;
    seen.add(verdict(bytes).split(" ")[0]);
  }
  expect([...seen]).toEqual(expect.arrayContaining(["fails", "not_json", "not_text"]));
}, 60_000);
