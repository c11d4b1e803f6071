import { expect, test } from "vitest";
import { language } from "../i18n/language";
import type { HostAction } from "../protocol/parts";
import { actionSentence } from "./hostAction";

function said(action: string, details: HostAction["details"] = {}, name = "Ada"): string {
  language.value = "en";
  const player = { id: "1f2c00", name, tag: "1F2C" };
  const line = {
    id: "1",
    at: 0,
    action,
    role: "host" as const,
    table: "main",
    table_name: "Main",
    player,
    details,
  };
  return actionSentence(line).replace(/[\u2068\u2069]/g, "");
}

test("amounts are chips, and a player has their tag", () => {
  expect(said("grant", { amount: 150000 })).toBe("Gave Ada #1F2C 1,500 chips.");
  expect(said("grant", { amount: 100 }, "")).toBe("Gave Former player #1F2C 1 chip.");
  expect(said("new_evening", { stack: 100000 })).toBe("Started a new evening, with 1,000 chips each.");
});

test("an edit lists each setting in the units that a host types", () => {
  const details = { commission_bp: 435, min_bet: 2500, betting_ms: 7500, side_bets: [], max_side_bet: null };
  expect(said("edit_table", details)).toBe(
    "Changed Main. Commission: 4.35%; Minimum bet: 25; Time to bet: 7.5 s; Side bets: none; Maximum side bet: as the maximum bet.",
  );
});

test("a resume is not called a reopening", () => {
  expect(said("open_table", { was: "paused" })).toBe("Resumed Main.");
  expect(said("open_table", { was: "closed" })).toBe("Reopened Main.");
  expect(said("open_table")).toBe("Let play go on at Main.");
});

test("an action of a newer server is still shown", () => {
  expect(said("dim_lights")).toBe("Made a change: dim_lights.");
});
