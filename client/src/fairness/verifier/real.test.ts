import { expect, test } from "vitest";
import { signed, vector } from "../house.testing";
import { newShoeRecord, rulesFact, type ShoeRecord } from "../shoeRecord";
import { audit } from "./audit";

function report(text: string, shoeRecords: ShoeRecord[] = []) {
  const outcome = audit(new TextEncoder().encode(text), { shoe: null, shoeRecords }, () => {});
  if (outcome.kind !== "report") throw new Error(outcome.cause);
  return outcome;
}

test("a real shoe's file passes, and no check of a shuffle is claimed", () => {
  const { failures, notes, shoe, checks } = report(vector("audit-real.json"));
  expect([failures, shoe?.kind, notes.map(({ code }) => code)]).toEqual([[], "real", ["voided"]]);
  expect(checks.map(({ check }) => check)).toEqual(["form", "cards", "payouts", "ending", "signature"]);
});

const cases: { name: string; path: string[]; value: unknown; round: number | null; field: string }[] =
  JSON.parse(vector("tampered-real.json"));

test.each(cases)("$name is found", ({ path, value, round, field }) => {
  const file = JSON.parse(vector("audit-real.json"));
  path.slice(0, -1).reduce((parent, step) => parent[step], file)[path.at(-1) as string] = value;
  expect(report(JSON.stringify(signed(file))).failures).toContainEqual(
    expect.objectContaining({ round, field }),
  );
});

test.each(["sealed", "blind"] as const)("a shoe that was seen as %s cannot be filed as real", (shoe) => {
  const file = JSON.parse(vector("audit-real.json"));
  const seen = newShoeRecord(file.shoe, file.table, file.number);
  seen.facts = { commitment: "a".repeat(64), rules: rulesFact({ ...file.rules, shoe }) };
  const { failures } = report(vector("audit-real.json"), [seen]);
  expect(failures.map(({ field }) => field)).toEqual(["commitment", "rules"]);
});
