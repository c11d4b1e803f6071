// Written by scripts/client_types.py from the server's models. Do not edit.
import type { DealtCard } from "./parts";
import type { Call, Hand, Rules, SettledBet, Spot, Winner } from "./rules";

export interface Chances {
  banker: number;
  player: number;
  tie: number;
}

export interface Chart {
  values: Record<string, number>;
  naturals: number[];
  player_draws: boolean[];
  banker: ChartRow[];
}

export interface ChartRow {
  total: number;
  against: boolean[];
  player_stood: boolean;
}

export interface Drill {
  seed: string;
  rules: Rules;
  spots: SpotSheet[];
  chart: Chart;
  deals: DrillDeal[];
}

export interface DrillDeal {
  number: number;
  cards: DealtCard[];
  calls: Call[];
  player_total: number;
  banker_total: number;
  winner: Winner;
  rulings: Ruling[];
  bet: SettledBet;
  net: number;
  net_choices: number[];
}

export interface Lesson {
  rules: Rules;
  seed: string;
  burn: string[];
  story: ShownHand;
  natural: ShownHand;
  player_stands: ShownHand;
  chart: Chart;
  chances: Chances;
  spots: SpotSheet[];
  settled: Partial<Record<Winner, SettledBet[]>>;
  even_banker_edge: number;
  tie_edges: Partial<Record<number, number>>;
}

export interface LongRun {
  rules: Rules;
  seed: number;
  shoes: number;
  hands: number;
  rows: RunRow[];
  points: RunPoint[];
}

export type PayCase = "win" | "tie" | "six" | "three_card_seven" | "two_cards" | "three_cards" | "one_hand" | "both_hands" | "natural" | "margin" | "natural_tie";

export interface PayLine {
  case: PayCase;
  margin: number | null;
  wins: number;
  to: number;
  commission_bp: number;
}

export interface Ruling {
  hand: Hand;
  draws: boolean;
  because: Call;
}

export interface RunPoint {
  shoes: number;
  hands: number;
  shares: Chances;
}

export interface RunRow {
  winner: Winner;
  wins: number;
  simulated: number;
  exact: number;
  gap: number;
  allowed: number;
}

export interface Sheet {
  table: string;
  name: string;
  rules: Rules;
  min_bet: number;
  max_bet: number;
  max_side_bet: number;
  chances: Chances;
  spots: SpotSheet[];
  unseen: Unseen | null;
  chart: Chart;
}

export interface ShownHand {
  number: number;
  cards: DealtCard[];
  calls: Call[];
  player_total: number;
  banker_total: number;
  winner: Winner;
}

export interface SpotSheet {
  spot: Spot;
  pays: PayLine[];
  house_edge: number;
}

export interface Unseen {
  cards: number;
  chances: Chances;
  house_edge: Partial<Record<Spot, number>>;
}
