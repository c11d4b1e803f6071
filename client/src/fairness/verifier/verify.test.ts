import { expect, test } from "vitest";
import { SPOTS, VARIANTS } from "../../protocol/rules";
import type { Coup } from "../coup";
import { digest, drawSeed, fingerprint, hashPledges, mixSeeds } from "../hashes";
import { RULES, signed, vector } from "../house.testing";
import { settle } from "../pays";
import { audit } from "./audit";
import { shuffle } from "./shoe";

function report(text: string, shoe: string | null = null) {
  const outcome = audit(new TextEncoder().encode(text), { shoe, shoeRecords: [] }, () => {});
  if (outcome.kind !== "report") throw new Error(outcome.cause);
  return outcome;
}

test("the shuffle matches every vector", () => {
  const cases = JSON.parse(vector("shuffle.json"));
  expect(cases.length).toBeGreaterThan(1);
  for (const each of cases) {
    expect(digest(each.server_seed)).toBe(each.commitment);
    expect(hashPledges(each.commitment, each.pledges.toReversed())).toBe(each.pledges_hash);
    expect(mixSeeds(each.player_seeds.toReversed())).toBe(each.mix);
    expect(shuffle(each.server_seed, each.mix, each.decks).cards.join(" ")).toBe(each.cards);
  }
});

test.each([
  ["audit.json", 81],
  ["audit-side-bets.json", 83],
])("%s passes", (name, rounds) => {
  const { failures, notes, shoe, checks } = report(vector(name));
  expect([failures, notes, shoe?.rounds.length, shoe?.cards.length]).toEqual([[], [], rounds, 416]);
  expect(checks.every(({ ran }) => ran)).toBe(true);
});

test("the blind vector passes, with a note on each round that lacks a seed", () => {
  const { failures, notes, shoe, checks } = report(vector("audit-blind.json"));
  expect([failures, shoe?.kind, shoe?.rounds.length, shoe?.cards.length]).toEqual([[], "blind", 85, 416]);
  expect(notes).toMatchObject([
    { code: "round_unseeded", round: 2 },
    { code: "round_seeds_missing", round: 5, says: "2", should: "3" },
  ]);
  expect(checks.every(({ ran }) => ran)).toBe(true);
});

type Path = (string | number)[];
interface Tampering {
  name: string;
  file?: string;
  signed_again?: boolean;
  edits: {
    set?: Path;
    remove?: Path;
    keep?: Path;
    copy?: Path;
    to?: unknown;
    first?: number;
    before?: number;
  }[];
  problem: { round: number | null; field: string } | null;
  notes?: number;
}

function tamper({ file: name = "audit.json", edits, signed_again = true }: Tampering): string {
  const file = JSON.parse(vector(name));
  for (const edit of edits) {
    const path = edit.set ?? edit.remove ?? edit.keep ?? edit.copy ?? [];
    const parent = path.slice(0, -1).reduce((value, key) => value[key], file);
    const key = path.at(-1) ?? "";
    if (edit.set) parent[key] = edit.to;
    else if (edit.keep) parent[key].length = edit.first;
    else if (edit.copy) parent.splice(edit.before, 0, structuredClone(parent[key]));
    else if (Array.isArray(parent)) parent.splice(Number(key), 1);
    else delete parent[key];
  }
  return JSON.stringify(signed_again ? signed(file) : file);
}

test.each<Tampering>(JSON.parse(vector("tampered.json")).cases)("tampered: $name", (tampering) => {
  const { failures, notes } = report(tamper(tampering));
  if (tampering.problem === null) expect([failures, notes.length]).toEqual([[], tampering.notes]);
  else expect(failures).toContainEqual(expect.objectContaining(tampering.problem));
  if (tampering.signed_again !== false)
    expect(failures.map(({ code }) => code)).not.toContain("wrong_signature");
});

test("a problem gives the round, the field, what the file says and what it should say", () => {
  const file = JSON.parse(vector("audit.json"));
  file.rounds[0].bets[0].returned = 3500;
  expect(report(JSON.stringify(signed(file))).failures).toEqual([
    { code: "wrong_pay", round: 1, field: "returned", says: "3500", should: "3510", bet: "banker p0" },
  ]);
});

test.each(["1800.0", "18e2", "9007199254740992"])("a stake written as %s fails", (stake) => {
  const text = JSON.stringify(JSON.parse(vector("audit.json"))).replace('"stake":1800', `"stake":${stake}`);
  expect(report(text).failures).toMatchObject([{ round: 1, field: "stake", says: stake }]);
});

test("a fraction in an unknown field fails, though it is signed", () => {
  const file = signed({ ...JSON.parse(vector("audit.json")), extra: { weight: [0.5] } });
  expect(report(JSON.stringify(file)).failures).toMatchObject([{ code: "not_integer", field: "weight" }]);
});

test("the sound file of another shoe fails", () => {
  expect(report(vector("audit.json"), "s2").failures).toMatchObject([
    { code: "other_shoe", says: "s1", should: "s2" },
  ]);
});

test("every problem is counted, but only the first are listed", () => {
  const file = JSON.parse(vector("audit.json"));
  for (const round of file.rounds) round.seal = file.seal;
  const cards = report(JSON.stringify(signed(file))).checks.find(({ check }) => check === "cards");
  expect([cards?.count, cards?.problems.length]).toEqual([81, 50]);
});

const hands = (player: string, banker: string): Coup => ({
  player: player.split(" "),
  banker: banker.split(" "),
});

test.each([
  ["classic", "banker", 100, hands("TC 6C", "TC 7C"), 195],
  ["classic", "banker", 4_000_000_000_000_300, hands("TC 6C", "TC 7C"), 7_800_000_000_000_585],
  ["no_commission", "banker", 100, hands("TC 2C 3C", "TC 6C"), 150],
  ["no_commission", "banker", 100, hands("TC 6C", "TC 7C"), 200],
  ["ez", "banker", 100, hands("TC 6C", "TC 2C 5C"), 100],
  ["ez", "banker", 100, hands("TC 6C", "TC 7C"), 200],
  ["classic", "perfect_pair", 100, hands("4C 4C", "9D 9D"), 20_100],
  ["classic", "player_bonus", 100, hands("4C 4C", "9D 9D"), 100],
  ["classic", "player_bonus", 100, hands("TC TD 9C", "TC TD TH"), 3100],
  ["classic", "lucky_6", 100, hands("TC 2C 3C", "TC 6C"), 1300],
  ["classic", "lucky_6", 100, hands("TC 2C 3C", "TC 2C 4C"), 2100],
])("%s pays %s on %i", (variant, spot, stake, coup, returned) => {
  expect(settle(spot, stake, coup, { ...RULES, variant })?.returned).toBe(returned);
});

test.each(VARIANTS)("the verifier can pay each of the server's spots in %s", (variant) => {
  const coup = hands("TC 6C", "TC 7C");
  expect(SPOTS.filter((spot) => !settle(spot, 100, coup, { ...RULES, variant }))).toEqual([]);
});

test("a fingerprint is the start of the key's hash", () => {
  expect(fingerprint("abc")).toBe("ba78 16bf 8f01 cfea");
});

test("a lucky phrase never decides a seed alone", () => {
  expect(drawSeed("八八八")).toMatch(/^[0-9a-f]{64}$/);
  expect(drawSeed("八八八")).not.toBe(drawSeed("八八八"));
});
