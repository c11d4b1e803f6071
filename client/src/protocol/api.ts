// Written by scripts/client_types.py from the server's models. Do not edit.
import type { DealtCard, Ending, Evening, Person, Phase, Result, Standing, TableStatus } from "./parts";
import type { Rules, Spot, Winner } from "./rules";

export interface Failure {
  code: string;
  message: string;
}

export interface HistoryLine {
  id: string;
  at: number;
  kind: "round" | "welcome" | "grant" | "fresh_stack" | "new_evening";
  change: number;
  balance_after: number;
  in_play: number;
  round: RoundRecord | null;
}

export interface Invite {
  url: string;
  qr: string[];
  short_url: string;
  code: string | null;
  local_only: boolean;
}

export interface Link {
  url: string;
  qr: string[];
}

export const MAX_BETTORS_NAMED = 100;

export const MAX_KEYS = 12;

export const MAX_PAGE = 200;

export const MAX_STANDINGS = 10;

export interface Me {
  id: string;
  name: string;
  tag: string;
  balance: number;
  balance_version: number;
  net: number;
  login: string | null;
  banned: boolean;
}

export interface Naming {
  name: string;
}

export interface OwnResult {
  stake: number;
  returned: number;
  commission: number;
  net: number;
  balance_after: number;
}

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

export interface RoundBet {
  player_id: string;
  spot: Spot;
  stake: number;
  returned: number;
  commission: number;
}

export interface RoundDetail {
  id: string;
  number: number;
  seal: string;
  player: string[];
  banker: string[];
  winner: Winner;
  settled_at: number;
  bets: RoundBet[];
  shoe: string;
  shoe_number: number;
  table: string;
  table_name: string;
  player_total: number;
  banker_total: number;
  you: OwnResult | null;
  rules: Rules;
  cards: DealtCard[];
  cards_left: number;
  last_hand: boolean;
  players: Person[];
  previous: string | null;
  next: string | null;
}

export interface RoundRecord {
  id: string;
  number: number;
  seal: string;
  player: string[];
  banker: string[];
  winner: Winner;
  settled_at: number;
  bets: RoundBet[];
  shoe: string;
  shoe_number: number;
  table: string;
  table_name: string;
  player_total: number;
  banker_total: number;
  you: OwnResult | null;
}

export interface ServerInfo {
  version: string;
  public_key: string;
  fingerprint: string;
  starting_balance: number;
}

export interface ShoeDetail {
  id: string;
  number: number;
  commitment: string;
  ended: Ending | null;
  started_at: number;
  rounds: number;
  table: string;
  table_name: string;
  rules: Rules;
  results: Result[];
  audit_bytes: number | null;
}

export interface ShoeRecord {
  id: string;
  number: number;
  commitment: string;
  ended: Ending | null;
  started_at: number;
  rounds: number;
}

export interface SignedIn {
  player: Me;
  token: string;
}

export interface Standings {
  shoe: Standing[];
  evening: Standing[];
  since: Evening;
}

export interface TableInfo {
  id: string;
  name: string;
  rules: Rules;
  min_bet: number;
  max_bet: number;
  max_side_bet: number;
  betting_ms: number;
  squeeze_ms: number;
  status: TableStatus;
  phase: Phase;
  seated: number;
  results: Result[];
}

export interface Tables {
  items: TableInfo[];
}
