// Written by scripts/client_types.py from the server's models. Do not edit.
import type { AskTheRoad, Ending, Evening, HostAction, Paid, Person, Phase, Result, Stakes, TableStatus } from "./parts";
import type { Call, Hand, Rules, SettledBet, Spot, Winner } from "./rules";

export interface AskDeal {
  type: "deal";
  round: string;
  asked: boolean;
}

export interface AskFreshStack {
  type: "fresh_stack";
}

export interface AskNewShoe {
  type: "new_shoe";
  shoe: string;
  asked: boolean;
}

export interface BalanceChanged {
  type: "balance";
  balance: number;
  balance_version: number;
}

export interface Bet {
  type: "bet";
  round: string;
  revision: number;
  stakes: Record<string, unknown>;
}

export interface BetAccepted {
  type: "bet_accepted";
  round: string;
  revision: number;
  stakes: Stakes;
  balance: number;
  balance_version: number;
}

export interface BetRejected {
  type: "bet_rejected";
  round: string;
  revision: number;
  code: RejectionCode;
  message: string;
  you: You | null;
}

export interface BettingClosed {
  seq: number;
  now: number;
  type: "betting_closed";
  round: string;
}

export interface BettingOpened {
  seq: number;
  now: number;
  type: "betting_opened";
  shoe: string;
  round: string;
  number: number;
  seal: string;
  closes_at: number;
  last_hand: boolean;
  cards_left: number;
  min_bet: number;
  max_bet: number;
  max_side_bet: number;
  betting_ms: number;
  squeeze_ms: number;
}

export interface BurnedCard {
  card: string;
  next: string;
}

export interface CardDealt {
  index: number;
  hand: Hand;
  card: string;
  total: number;
  reason: Call | null;
  calls: Call[];
  seq: number;
  now: number;
  type: "card";
  round: string;
  next: string;
  cards_left: number;
  squeeze_until: number | null;
}

export interface ChatDeleted {
  type: "chat_deleted";
  id: string;
}

export interface ChatLine {
  type: "chat";
  id: string;
  at: number;
  player: Person;
  text: string;
}

export type ClientMessage = Bet | Pledge | Seed | Ping | AskDeal | AskNewShoe | AskFreshStack | Say | React;

export interface Crowd {
  type: "crowd";
  round: string | null;
  seated: number;
  watching: number;
  players: Seat[];
  spots: Partial<Record<Spot, SpotCrowd>>;
  asked_deal: number;
  asked_new_shoe: number;
}

export type Emoji = "👏" | "🔥" | "😂" | "😮" | "😭" | "🍀";

export interface Error {
  type: "error";
  code: string;
  message: string;
  for: string | null;
  round: string | null;
  revision: number | null;
}

export interface Event {
  seq: number;
  now: number;
}

export interface HostActed {
  type: "host_acted";
  entry: HostAction;
}

export const MAX_CHAT_CHARACTERS = 200;

export const MAX_CHAT_LINES = 30;

export const MAX_PLAYERS_LISTED = 24;

export interface Payout {
  round: string;
  bets: SettledBet[];
  balance: number;
  balance_version: number;
  type: "payout";
}

export interface Ping {
  type: "ping";
}

export interface Pledge {
  type: "pledge";
  shoe: string;
  pledge: string;
}

export interface PledgeAccepted {
  type: "pledge_accepted";
  shoe: string;
}

export interface PledgesClosed {
  seq: number;
  now: number;
  type: "pledges_closed";
  shoe: string;
  pledges_hash: string;
  closes_at: number;
}

export interface Pong {
  type: "pong";
  now: number;
}

export interface React {
  type: "react";
  emoji: Emoji;
}

export interface Reaction {
  type: "reaction";
  player: Person;
  emoji: Emoji;
}

export type RejectionCode = "not_signed_in" | "betting_closed" | "stale" | "unknown_spot" | "invalid_stake" | "below_minimum" | "above_maximum" | "insufficient_funds";

export interface RoundSettled {
  seq: number;
  now: number;
  type: "round_settled";
  round: string;
  winner: Winner;
  player_total: number;
  banker_total: number;
  result: Result;
  ask: AskTheRoad;
}

export interface Say {
  type: "chat";
  text: string;
}

export interface Seat {
  id: string;
  name: string;
  tag: string;
  stakes: Stakes;
}

export interface Seed {
  type: "seed";
  shoe: string;
  seed: string;
}

export interface SeedAccepted {
  type: "seed_accepted";
  shoe: string;
}

export type ServerMessage = TableEvent | Snapshot | Crowd | ChatLine | ChatDeleted | Reaction | HostActed | Stalled | BetAccepted | BetRejected | Payout | BalanceChanged | PledgeAccepted | SeedAccepted | Pong | Error;

export interface ShoeCommitted {
  seq: number;
  now: number;
  type: "shoe_committed";
  shoe: string;
  shoe_number: number;
  commitment: string;
  rules: Rules;
  closes_at: number;
}

export interface ShoeRevealed {
  seq: number;
  now: number;
  type: "shoe_revealed";
  shoe: string;
  server_seed: string;
  ended: Ending;
}

export interface ShoeShuffled {
  seq: number;
  now: number;
  type: "shoe_shuffled";
  shoe: string;
  mix: string;
  seal: string;
  burn: BurnedCard[];
  cards_left: number;
}

export interface Snapshot {
  type: "snapshot";
  now: number;
  seq: number;
  table: string;
  name: string;
  status: TableStatus;
  private: boolean;
  stalled: boolean;
  public_key: string;
  rules: Rules;
  min_bet: number;
  max_bet: number;
  max_side_bet: number;
  betting_ms: number;
  squeeze_ms: number;
  starting_balance: number;
  phase: Phase;
  shoe: string | null;
  shoe_number: number | null;
  previous_shoe: string | null;
  commitment: string | null;
  pledges_hash: string | null;
  mix: string | null;
  shoe_seal: string | null;
  burn: BurnedCard[];
  cards_left: number | null;
  round: string | null;
  number: number | null;
  seal: string | null;
  closes_at: number | null;
  last_hand: boolean | null;
  cards: CardDealt[];
  results: Result[];
  ask: AskTheRoad;
  crowd: Crowd;
  chat_on: boolean;
  chat: ChatLine[];
  evening: Evening;
  barred: "banned" | "locked" | null;
  you: You | null;
}

export interface SpotCrowd {
  stake: number;
  players: number;
}

export interface Stalled {
  type: "stalled";
  stalled: boolean;
}

export type TableEvent = ShoeCommitted | PledgesClosed | ShoeShuffled | BettingOpened | BettingClosed | CardDealt | RoundSettled | ShoeRevealed;

export interface You {
  player: Person;
  balance: number;
  balance_version: number;
  stakes: Stakes;
  revision: number;
  pledge: string | null;
  last_payout: Paid | null;
  muted: boolean;
  asked_deal: boolean;
  asked_new_shoe: boolean;
}
