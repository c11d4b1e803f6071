// Written by scripts/client_types.py from the server's models. Do not edit.
import type { Ask, Call, Hand, Marks, SettledBet, Spot, Winner } from "./rules";

export interface AskTheRoad {
  player: Ask;
  banker: Ask;
}

export interface DealtCard {
  index: number;
  hand: Hand;
  card: string;
  total: number;
  reason: Call | null;
  calls: Call[];
}

export type Ending = "cut_card" | "closed" | "requested" | "idle" | "restored";

export interface Evening {
  started_at: number;
  ended_at: number | null;
  podium: Standing[];
}

export interface HostAction {
  id: string;
  at: number;
  action: string;
  table: string | null;
  table_name: string | null;
  player: Person | null;
  details: Record<string, string | number | boolean | string[] | null>;
}

export const MAX_AMOUNT = 9007199254740991;

export interface Paid {
  round: string;
  bets: SettledBet[];
  balance: number;
  balance_version: number;
}

export interface Person {
  id: string;
  name: string;
  tag: string;
}

export type Phase = "waiting" | "pledging" | "seeding" | "betting" | "dealing" | "result" | "paused";

export interface Result {
  round: string;
  number: number;
  winner: Winner;
  player_total: number;
  banker_total: number;
  player_pair: boolean;
  banker_pair: boolean;
  natural: boolean;
  marks: Marks;
}

export type Stakes = Partial<Record<Spot, number>>;

export interface Standing {
  player: Person;
  net: number;
  rounds: number;
}

export type TableStatus = "open" | "paused" | "closed";
