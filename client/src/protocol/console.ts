// Written by scripts/client_types.py from the server's models. Do not edit.
import type { Evening, Phase, TableStatus } from "./parts";
import type { SideSpot, Variant } from "./rules";
import type { ChatLine } from "./socket";

export interface Books {
  ok: boolean;
  problems: string[];
}

export interface DayAtTable {
  day: string;
  table: string;
  table_name: string;
  rounds: number;
  handle: number;
  payouts: number;
  commission: number;
  house: number;
}

export interface EveningEdit {
  ended: boolean;
}

export interface Grant {
  amount: number;
}

export interface HostSession {
  token: string;
}

export interface HostedPlayer {
  id: string;
  name: string;
  tag: string;
  balance: number;
  evening_net: number;
  created_at: number;
  here: boolean;
  muted: boolean;
  banned: boolean;
}

export interface HostedTable {
  id: string;
  setup: TableSetup;
  status: TableStatus;
  code: string | null;
  chat_on: boolean;
  locked: boolean;
  phase: Phase;
  seated: number;
  shoe_number: number | null;
  shoe_ending: boolean;
  rules_waiting: boolean;
}

export const MAX_GRANT = 100000000000;

export const MAX_REPORT_DAYS = 3660;

export interface NewTable {
  id: string | null;
  setup: Record<string, unknown>;
  private: boolean;
}

export interface Overview {
  tables: HostedTable[];
  evening: Evening;
  starting_balance: number;
  defaults: TableSetup;
}

export interface PlayerEdit {
  muted: boolean | null;
  banned: boolean | null;
}

export interface Report {
  items: DayAtTable[];
}

export interface ScreenAccess {
  admitted: boolean;
  key: string | null;
  code: string;
}

export interface ScreenCode {
  code: string;
}

export interface ScreenLink {
  url: string;
}

export interface ScreenSecrets {
  table: string;
  own: string;
  given: string;
}

export interface TableChat {
  items: ChatLine[];
}

export interface TableEdit {
  setup: Record<string, unknown>;
  status: TableStatus | null;
  private: boolean | null;
  chat_on: boolean | null;
  locked: boolean | null;
}

export interface TableSetup {
  name: string;
  decks: number;
  cut_card: number;
  variant: Variant;
  commission_bp: number;
  tie_pays: number;
  side_bets: SideSpot[];
  min_bet: number;
  max_bet: number;
  max_side_bet: number | null;
  betting_ms: number;
  card_ms: number;
  result_ms: number;
  shuffle_ms: number;
  squeeze_ms: number;
  idle_ms: number;
}
