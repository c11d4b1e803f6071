import type { TableSetup } from "../../../protocol/console";
import { CHIP } from "../../../protocol/rules";
import { MAX_SEATS_IN_TURNS, type Stage, type Tournament } from "../../../protocol/tournaments";

export const PRESETS = ["party", "casino"] as const;
export type Preset = (typeof PRESETS)[number];

export type Settings = Pick<Tournament, "stack" | "stages" | "betting" | "secret_bets" | "setup">;

const HEAT_SEATS = 6;
const HEAT_HANDS = 8;
const FINAL_HANDS = 10;

/** `casinoStages` returns enough rounds of heats to bring `players` down to one table that can bet in turn. */
export function casinoStages(players: number): Stage[] {
  const tables = Math.max(1, Math.ceil(players / HEAT_SEATS));
  const advance = 3 * tables <= MAX_SEATS_IN_TURNS ? 3 : 2;
  const left = tables * advance;
  const rest = left > MAX_SEATS_IN_TURNS ? casinoStages(left) : [{ hands: FINAL_HANDS }];
  return [{ hands: HEAT_HANDS, seats: HEAT_SEATS, advance }, ...rest];
}

/** `settingsOf` returns a preset's settings. `usual` is the setup of a new table. */
export function settingsOf(preset: Preset, players: number, usual: TableSetup): Settings {
  const shared = { stack: 1000 * CHIP, secret_bets: 1 };
  const limits = { min_bet: 10 * CHIP, max_bet: 500 * CHIP, max_side_bet: null };
  const setup: TableSetup = { ...usual, ...limits, shoe: "blind", card_ms: 1200, result_ms: 6000 };
  return preset === "party"
    ? { ...shared, stages: [{ hands: 15 }], betting: "together", setup: { ...setup, betting_ms: 25_000 } }
    : { ...shared, stages: casinoStages(players), betting: "turns", setup: { ...setup, betting_ms: 15_000 } };
}
