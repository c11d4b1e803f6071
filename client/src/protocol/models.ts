// Written by scripts/client_types.py from the server's models. Do not edit.

export type Hand = "player" | "banker";
export type Winner = "player" | "banker" | "tie";
export type Variant = "classic" | "no_commission" | "ez";
export type ShoeKind = "sealed" | "blind" | "real";
export type MainSpot = "player" | "banker" | "tie";
export type SideSpot =
  | "player_pair"
  | "banker_pair"
  | "either_pair"
  | "perfect_pair"
  | "player_bonus"
  | "banker_bonus"
  | "lucky_6"
  | "dragon_7"
  | "panda_8";
export type Spot =
  | "player"
  | "banker"
  | "tie"
  | "player_pair"
  | "banker_pair"
  | "either_pair"
  | "perfect_pair"
  | "player_bonus"
  | "banker_bonus"
  | "lucky_6"
  | "dragon_7"
  | "panda_8";
export type Colour = "red" | "blue";
export type DerivedMark = [number, number, "red" | "blue"];
export type Ask = (("red" | "blue") | null)[];
export type Ending = "cut_card" | "closed" | "requested" | "idle" | "restored";
export type Phase = "waiting" | "pledging" | "seeding" | "betting" | "drawing" | "dealing" | "result" | "paused";
export type TableStatus = "open" | "paused" | "closed";
export type Id = string;
export type SystemName = "flat" | "martingale" | "paroli" | "dalembert" | "fibonacci" | "labouchere" | "1-3-2-6";
export type Stakes = {
  player?: number;
  banker?: number;
  tie?: number;
  player_pair?: number;
  banker_pair?: number;
  either_pair?: number;
  perfect_pair?: number;
  player_bonus?: number;
  banker_bonus?: number;
  lucky_6?: number;
  dragon_7?: number;
  panda_8?: number;
};
export type Betting = "together" | "turns";
export type DrillMode = "shoe" | "hard" | "payouts";
export type PayCase =
  | "win"
  | "tie"
  | "six"
  | "three_card_seven"
  | "two_cards"
  | "three_cards"
  | "one_hand"
  | "both_hands"
  | "natural"
  | "margin"
  | "natural_tie";
export type GivenRole = "moderator" | "dealer" | "stream";
export type Role = "host" | "moderator" | "dealer" | "stream";
export type Finding =
  | "link_ok"
  | "link_local"
  | "address_ok"
  | "address_differs"
  | "address_unchecked"
  | "visitors_ok"
  | "proxy_untrusted"
  | "proxy_hides_visitors"
  | "backup_ok"
  | "backup_coming"
  | "backup_unscheduled"
  | "backup_old"
  | "backup_failed"
  | "disk_ok"
  | "disk_low";
export type Hex64 = string;
export type Emoji = "👏" | "🔥" | "😂" | "😮" | "😭" | "🍀";
export type TableEvent =
  | ShoeCommitted
  | PledgesClosed
  | ShoeShuffled
  | BettingOpened
  | TurnBegan
  | BettingClosed
  | CardDealt
  | RoundSettled
  | RoundVoided
  | ShoeRevealed;
export type RejectionCode =
  | "not_signed_in"
  | "not_entered"
  | "betting_closed"
  | "not_your_turn"
  | "no_secret_bets"
  | "stale"
  | "unknown_spot"
  | "invalid_stake"
  | "below_minimum"
  | "above_maximum"
  | "insufficient_funds";
export type ServerMessage =
  | (
      | ShoeCommitted
      | PledgesClosed
      | ShoeShuffled
      | BettingOpened
      | TurnBegan
      | BettingClosed
      | CardDealt
      | RoundSettled
      | RoundVoided
      | ShoeRevealed
    )
  | Snapshot
  | Crowd
  | Leaderboard
  | ChatLine
  | ChatDeleted
  | Reaction
  | HostActed
  | Stalled
  | BetAccepted
  | BetRejected
  | Payout
  | BalanceChanged
  | PledgeAccepted
  | SeedAccepted
  | RoundPledgeAccepted
  | RoundSeedAccepted
  | Draw
  | Pong
  | Error;
export type ClientMessage =
  Bet | Pledge | Seed | RoundPledge | RoundSeed | Ping | AskDeal | AskNewShoe | AskFreshStack | Say | React;
export type TournamentStatus = "registering" | "running" | "paused" | "finished" | "cancelled";
export type OutcomeName = "player" | "banker" | "tie" | "banker_6" | "dragon_7";
export type TournamentMessage = TournamentUpdate | Pong | Error;

export interface Models {}
export interface Link {
  url: string;
  qr: string[];
}
export interface Credentials {
  login: string;
  password: string;
}
export interface NewCredentials {
  login: string;
  password: string;
  current_password: string | null;
}
export interface OneUseLink {
  url: string;
  qr: string[];
  expires_at: number;
  local_only: boolean;
}
export interface LinkToken {
  token: string;
}
export interface BotToken {
  id: string;
  name: string;
  created_at: number;
}
export interface BotTokens {
  items: BotToken[];
}
export interface NewBotToken {
  id: string;
  name: string;
  created_at: number;
  token: string;
}
export interface DealtCard {
  index: number;
  hand: "player" | "banker";
  card: string;
  total: number;
  reason: Call | null;
  calls: Call[];
}
export interface Call {
  hand: "player" | "banker";
  action: "natural" | "draw" | "stand";
  total: number;
  player_third: number | null;
}
export interface Evening {
  started_at: number;
  ended_at: number | null;
  podium: Standing[];
}
export interface Standing {
  player: Person;
  net: number;
  rounds: number;
}
export interface Person {
  id: string;
  name: string;
  tag: string;
  colour?: number | null;
  bot?: boolean | null;
}
export interface Result {
  round: string;
  number: number;
  winner: "player" | "banker" | "tie";
  player_total: number;
  banker_total: number;
  player_pair: boolean;
  banker_pair: boolean;
  natural: boolean;
  marks: Marks;
}
export interface Marks {
  bead: [number, number];
  big: [number, number, number];
  derived: ([number, number, "red" | "blue"] | null)[];
}
export interface Failure {
  code: string;
  message: string;
}
export interface Page {
  items: unknown[];
  next: string | null;
}
export interface ServerInfo {
  version: string;
  public_key: string;
  fingerprint: string;
  starting_balance: number;
}
export interface Naming {
  name: string;
}
export interface Colouring {
  colour: number;
}
export interface Me {
  id: string;
  name: string;
  tag: string;
  colour?: number | null;
  bot?: boolean | null;
  balance: number;
  balance_version: number;
  net: number;
  login: string | null;
  banned: boolean;
}
export interface SignedIn {
  player: Me;
  token: string;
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
  status: "open" | "paused" | "closed";
  phase: "waiting" | "pledging" | "seeding" | "betting" | "drawing" | "dealing" | "result" | "paused";
  seated: number;
  results: Result[];
  scoreboard?: true | null;
}
export interface Rules {
  decks: number;
  cut_card: number;
  variant: "classic" | "no_commission" | "ez";
  commission_bp: number;
  tie_pays: number;
  side_bets: (
    | "player_pair"
    | "banker_pair"
    | "either_pair"
    | "perfect_pair"
    | "player_bonus"
    | "banker_bonus"
    | "lucky_6"
    | "dragon_7"
    | "panda_8"
  )[];
  shoe?: "sealed" | "blind" | "real";
}
export interface Tables {
  items: TableInfo[];
}
export interface Invite {
  url: string;
  qr: string[];
  short_url: string;
  code: string | null;
  local_only: boolean;
}
export interface Standings {
  shoe: Standing[];
  evening: Standing[];
  since: Evening;
}
export interface RankedStanding {
  player: Person;
  net: number;
  rounds: number;
  rank: number;
}
export interface EveningPlace {
  players: number;
  you: RankedStanding | null;
}
export interface PastEvening {
  id: string;
  started_at: number;
  ended_at: number;
  players: number;
  best: RankedStanding[];
  you: RankedStanding | null;
}
export interface RoundBet {
  player_id: string;
  spot:
    | "player"
    | "banker"
    | "tie"
    | "player_pair"
    | "banker_pair"
    | "either_pair"
    | "perfect_pair"
    | "player_bonus"
    | "banker_bonus"
    | "lucky_6"
    | "dragon_7"
    | "panda_8";
  stake: number;
  returned: number;
  commission: number;
}
export interface OwnResult {
  stake: number;
  returned: number;
  commission: number;
  net: number;
  balance_after: number;
}
export interface RoundRecord {
  id: string;
  number: number;
  seal: string | null;
  player: string[];
  banker: string[];
  winner: "player" | "banker" | "tie";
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
export interface HistoryLine {
  id: string;
  at: number;
  kind: "round" | "welcome" | "grant" | "fresh_stack" | "new_evening";
  change: number;
  balance_after: number;
  in_play: number;
  round: RoundRecord | null;
}
export interface RoundDetail {
  id: string;
  number: number;
  seal: string | null;
  player: string[];
  banker: string[];
  winner: "player" | "banker" | "tie";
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
  left?: string | null;
  bets_hash?: string | null;
  round_pledges_hash?: string | null;
  round_seed?: string | null;
  player_seeds?: string[] | null;
  missing?: string[] | null;
  seeded_by?: Person[] | null;
}
export interface ShoeRecord {
  id: string;
  number: number;
  commitment: string | null;
  ended: ("cut_card" | "closed" | "requested" | "idle" | "restored") | null;
  started_at: number;
  rounds: number;
}
export interface ShoeDetail {
  id: string;
  number: number;
  commitment: string | null;
  ended: ("cut_card" | "closed" | "requested" | "idle" | "restored") | null;
  started_at: number;
  rounds: number;
  table: string;
  table_name: string;
  rules: Rules;
  results: Result[];
  audit_bytes: number | null;
}
export interface Club {
  name: string;
  announcement: string;
  announced_at: number;
  starting_balance: number;
  fresh_stacks: number | null;
  links_in_chat: boolean;
  slow_mode_seconds: number;
  house_players: boolean;
}
export interface ClubSettings {
  name: string;
  announcement: string;
  announced_at: number;
  starting_balance: number;
  fresh_stacks: number | null;
  links_in_chat: boolean;
  slow_mode_seconds: number;
  house_players: boolean;
  blocked_words: string[];
}
export interface ClubEdit {
  name: string;
  announcement: string;
  starting_balance: number;
  fresh_stacks: number | null;
  links_in_chat: boolean;
  slow_mode_seconds: number;
  house_players: boolean;
  blocked_words: string[];
}
export interface Recovery {
  player: string;
  made_at: number;
  may_set_password: boolean;
}
export interface Visitor {
  club: Club;
  role: ("host" | "moderator") | null;
  recovery: Recovery | null;
}
export interface ChatLine {
  type: "chat";
  id: string;
  at: number;
  player: Person;
  text: string;
}
export interface TableSetup {
  name: string;
  shoe: "sealed" | "blind" | "real";
  scoreboard: boolean;
  decks: number;
  cut_card: number;
  variant: "classic" | "no_commission" | "ez";
  commission_bp: number;
  tie_pays: number;
  side_bets: (
    | "player_pair"
    | "banker_pair"
    | "either_pair"
    | "perfect_pair"
    | "player_bonus"
    | "banker_bonus"
    | "lucky_6"
    | "dragon_7"
    | "panda_8"
  )[];
  min_bet: number;
  max_bet: number;
  max_side_bet: number | null;
  betting_ms: number;
  card_ms: number;
  result_ms: number;
  shuffle_ms: number;
  seed_ms: number;
  squeeze_ms: number;
  idle_ms: number;
}
export interface NewTable {
  id: string | null;
  setup: {
    [k: string]: unknown;
  };
  private: boolean;
}
export interface TableEdit {
  setup: {
    [k: string]: unknown;
  };
  status: ("open" | "paused" | "closed") | null;
  private: boolean | null;
  chat_on: boolean | null;
  locked: boolean | null;
}
export interface MissedSeeds {
  player: Person;
  missing: number;
  barred: boolean;
}
export interface HostedTable {
  id: string;
  setup: TableSetup;
  status: "open" | "paused" | "closed";
  code: string | null;
  chat_on: boolean;
  locked: boolean;
  phase: "waiting" | "pledging" | "seeding" | "betting" | "drawing" | "dealing" | "result" | "paused";
  seated: number;
  shoe_number: number | null;
  shoe_ending: boolean;
  rules_waiting: boolean;
  missed_seeds: MissedSeeds[];
}
export interface Overview {
  tables: HostedTable[];
  evening: Evening;
  starting_balance: number;
  defaults: TableSetup;
}
export interface HostSession {
  token: string;
}
export interface TableChat {
  items: ChatLine[];
}
export interface ScreenLink {
  url: string;
}
export interface ScreenCode {
  code: string;
}
export interface ScreenSecrets {
  table: string;
  own: string;
  given: string;
}
export interface ScreenAccess {
  admitted: boolean;
  key: string | null;
  code: string;
}
export interface ModeratedPlayer {
  id: string;
  name: string;
  tag: string;
  colour?: number | null;
  bot?: boolean | null;
  here: boolean;
  muted: boolean;
  banned: boolean;
}
export interface HostedPlayer {
  id: string;
  name: string;
  tag: string;
  colour?: number | null;
  bot?: boolean | null;
  here: boolean;
  muted: boolean;
  banned: boolean;
  balance: number;
  evening_net: number;
  created_at: number;
}
export interface PlayerEdit {
  muted: boolean | null;
  banned: boolean | null;
  name: string | null;
}
export interface Grant {
  amount: number;
}
export interface GrantMade {
  id: string;
  at: number;
  amount: number;
  taken_back: number | null;
}
export interface NewEvening {
  keep_balances: boolean;
}
export interface EveningEdit {
  ended: boolean;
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
export interface Report {
  items: DayAtTable[];
}
export interface Books {
  ok: boolean;
  problems: string[];
}
export interface Settling {
  cards: string[];
}
export interface Entering {
  cards: string[];
  replaces: string[] | null;
}
export interface Voiding {
  reason: string;
}
export interface DealersRound {
  round: string;
}
export interface NextCard {
  next: ("player" | "banker") | null;
}
export interface DealersTable {
  table: string;
  key: string | null;
}
export interface Measured {
  value: number;
  low: number;
  high: number;
}
export interface Spread {
  lowest: number;
  low: number;
  median: number;
  high: number;
  highest: number;
}
export interface SystemResult {
  system: "flat" | "martingale" | "paroli" | "dalembert" | "fibonacci" | "labouchere" | "1-3-2-6";
  ruined: Measured;
  ahead: Measured;
  loss_per_chip: Measured;
  wagered: number;
  net: number;
  deepest_fall: number;
  fan: Spread[];
  paths: number[][];
  endings: number[];
}
export interface Lab {
  spot:
    | "player"
    | "banker"
    | "tie"
    | "player_pair"
    | "banker_pair"
    | "either_pair"
    | "perfect_pair"
    | "player_bonus"
    | "banker_bonus"
    | "lucky_6"
    | "dragon_7"
    | "panda_8";
  bankroll: number;
  hands: number;
  seed: number;
  sessions: number;
  unit: number;
  min_bet: number;
  max_bet: number;
  house_edge: number;
  marks: number[];
  bars_from: number;
  bar_width: number;
  results: SystemResult[];
}
export interface TableStanding {
  rank: number;
  player: Person;
  chips: number;
  out: boolean;
  goes_on: boolean;
}
export interface LeaderboardRow {
  rank: number;
  player: Person;
  chips: number;
  out: boolean;
  goes_on: boolean;
  seat: number;
  playing: boolean;
  stakes: {
    player?: number;
    banker?: number;
    tie?: number;
    player_pair?: number;
    banker_pair?: number;
    either_pair?: number;
    perfect_pair?: number;
    player_bonus?: number;
    banker_bonus?: number;
    lucky_6?: number;
    dragon_7?: number;
    panda_8?: number;
  } | null;
  secret: boolean;
  secret_bets_left: number;
}
export interface OwnRow {
  rank: number;
  player: Person;
  chips: number;
  out: boolean;
  goes_on: boolean;
  seat: number;
  playing: boolean;
  stakes: {
    player?: number;
    banker?: number;
    tie?: number;
    player_pair?: number;
    banker_pair?: number;
    either_pair?: number;
    perfect_pair?: number;
    player_bonus?: number;
    banker_bonus?: number;
    lucky_6?: number;
    dragon_7?: number;
    panda_8?: number;
  } | null;
  secret: boolean;
  secret_bets_left: number;
  behind_leader: number;
  margin: number | null;
}
export interface CurrentTurn {
  player: Person;
  closes_at: number;
}
export interface Leaderboard {
  type: "leaderboard";
  tournament: string;
  name: string;
  stage: number;
  stages: number;
  hand: number;
  hands: number;
  advance: number | null;
  betting: "together" | "turns";
  over: boolean;
  finished: boolean;
  round: string | null;
  players: number;
  players_in: number;
  cut: number | null;
  rows: LeaderboardRow[];
  order: string[];
  turn: CurrentTurn | null;
  you: OwnRow | null;
}
export interface Chances {
  banker: number;
  player: number;
  tie: number;
}
export interface PayLine {
  case:
    | "win"
    | "tie"
    | "six"
    | "three_card_seven"
    | "two_cards"
    | "three_cards"
    | "one_hand"
    | "both_hands"
    | "natural"
    | "margin"
    | "natural_tie";
  margin: number | null;
  wins: number;
  to: number;
  commission_bp: number;
}
export interface SpotSheet {
  spot:
    | "player"
    | "banker"
    | "tie"
    | "player_pair"
    | "banker_pair"
    | "either_pair"
    | "perfect_pair"
    | "player_bonus"
    | "banker_bonus"
    | "lucky_6"
    | "dragon_7"
    | "panda_8";
  pays: PayLine[];
  house_edge: number;
}
export interface Unseen {
  cards: number;
  chances: Chances;
  house_edge: {
    player?: number;
    banker?: number;
    tie?: number;
    player_pair?: number;
    banker_pair?: number;
    either_pair?: number;
    perfect_pair?: number;
    player_bonus?: number;
    banker_bonus?: number;
    lucky_6?: number;
    dragon_7?: number;
    panda_8?: number;
  };
}
export interface ChartRow {
  total: number;
  against: boolean[];
  player_stood: boolean;
}
export interface Chart {
  values: {
    [k: string]: number;
  };
  naturals: number[];
  player_draws: boolean[];
  banker: ChartRow[];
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
  winner: "player" | "banker" | "tie";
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
  settled: {
    player?: SettledBet[];
    banker?: SettledBet[];
    tie?: SettledBet[];
  };
  even_banker_edge: number;
  tie_edges: {
    [k: string]: number;
  };
}
export interface SettledBet {
  spot:
    | "player"
    | "banker"
    | "tie"
    | "player_pair"
    | "banker_pair"
    | "either_pair"
    | "perfect_pair"
    | "player_bonus"
    | "banker_bonus"
    | "lucky_6"
    | "dragon_7"
    | "panda_8";
  stake: number;
  returned: number;
  commission: number;
}
export interface RunRow {
  winner: "player" | "banker" | "tie";
  wins: number;
  simulated: number;
  exact: number;
  gap: number;
  allowed: number;
}
export interface RunPoint {
  shoes: number;
  hands: number;
  shares: Chances;
}
export interface LongRun {
  rules: Rules;
  seed: number;
  shoes: number;
  hands: number;
  rows: RunRow[];
  points: RunPoint[];
}
export interface Ruling {
  hand: "player" | "banker";
  draws: boolean;
  because: Call;
}
export interface DrillDeal {
  number: number;
  cards: DealtCard[];
  calls: Call[];
  player_total: number;
  banker_total: number;
  winner: "player" | "banker" | "tie";
  rulings: Ruling[];
  variant: "classic" | "no_commission" | "ez";
  bet: SettledBet;
  pays: PayLine | null;
  net: number;
  net_choices: number[];
}
export interface Drill {
  seed: string;
  mode: "shoe" | "hard" | "payouts";
  rules: Rules;
  spots: SpotSheet[];
  chart: Chart;
  deals: DrillDeal[];
}
export interface AskTheRoad {
  player: (("red" | "blue") | null)[];
  banker: (("red" | "blue") | null)[];
}
export interface Paid {
  round: string;
  bets: SettledBet[];
  balance: number;
  balance_version: number;
}
export interface HostAction {
  id: string;
  at: number;
  action: string;
  role: "host" | "moderator" | "dealer" | "stream";
  table: string | null;
  table_name: string | null;
  player: Person | null;
  details: {
    [k: string]: string | number | boolean | string[] | null;
  };
}
export interface NewRoleLink {
  role: "moderator" | "dealer" | "stream";
  table: string | null;
  tournament: string | null;
  name: string;
}
export interface RoleLink {
  id: string;
  role: "moderator" | "dealer" | "stream";
  table: string | null;
  tournament: string | null;
  name: string;
  created_at: number;
  expires_at: number | null;
}
export interface RoleLinks {
  items: RoleLink[];
}
export interface MadeRoleLink {
  url: string;
  qr: string[];
  id: string;
  role: "moderator" | "dealer" | "stream";
  table: string | null;
  tournament: string | null;
  name: string;
  created_at: number;
  expires_at: number | null;
  local_only: boolean;
}
export interface RoleSession {
  token: string;
  role: "host" | "moderator" | "dealer" | "stream";
  table: string | null;
}
export interface Check {
  finding:
    | "link_ok"
    | "link_local"
    | "address_ok"
    | "address_differs"
    | "address_unchecked"
    | "visitors_ok"
    | "proxy_untrusted"
    | "proxy_hides_visitors"
    | "backup_ok"
    | "backup_coming"
    | "backup_unscheduled"
    | "backup_old"
    | "backup_failed"
    | "disk_ok"
    | "disk_low";
  ok: boolean | null;
  subject: string;
}
export interface SetupCheck {
  checks: Check[];
}
export interface Event {
  seq: number;
  now: number;
}
export interface ShoeCommitted {
  seq: number;
  now: number;
  type: "shoe_committed";
  shoe: string;
  shoe_number: number;
  commitment: string | null;
  rules: Rules;
  closes_at: number;
}
export interface PledgesClosed {
  seq: number;
  now: number;
  type: "pledges_closed";
  shoe: string;
  pledges_hash: string;
  closes_at: number;
}
export interface BurnedCard {
  card: string;
  next: string;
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
export interface BettingOpened {
  seq: number;
  now: number;
  type: "betting_opened";
  shoe: string;
  round: string;
  number: number;
  seal: string | null;
  closes_at: number;
  last_hand: boolean;
  cards_left: number;
  min_bet: number;
  max_bet: number;
  max_side_bet: number;
  betting_ms: number;
  squeeze_ms: number;
  left?: string | null;
}
export interface TurnBegan {
  seq: number;
  now: number;
  type: "turn";
  round: string;
  player: Person;
  closes_at: number;
}
export interface BettingClosed {
  seq: number;
  now: number;
  type: "betting_closed";
  round: string;
  bets_hash?: string | null;
  round_pledges_hash?: string | null;
  closes_at?: number | null;
}
export interface CardDealt {
  index: number;
  hand: "player" | "banker";
  card: string;
  total: number;
  reason: Call | null;
  calls: Call[];
  seq: number;
  now: number;
  type: "card";
  round: string;
  next: string | null;
  cards_left: number;
  squeeze_until: number | null;
}
export interface RoundSettled {
  seq: number;
  now: number;
  type: "round_settled";
  round: string;
  winner: "player" | "banker" | "tie";
  player_total: number;
  banker_total: number;
  result: Result;
  ask: AskTheRoad;
}
export interface RoundVoided {
  seq: number;
  now: number;
  type: "round_voided";
  round: string;
  reason: string;
}
export interface ShoeRevealed {
  seq: number;
  now: number;
  type: "shoe_revealed";
  shoe: string;
  server_seed: string | null;
  ended: "cut_card" | "closed" | "requested" | "idle" | "restored";
}
export interface Seat {
  id: string;
  name: string;
  tag: string;
  colour?: number | null;
  bot?: boolean | null;
  stakes: {
    player?: number;
    banker?: number;
    tie?: number;
    player_pair?: number;
    banker_pair?: number;
    either_pair?: number;
    perfect_pair?: number;
    player_bonus?: number;
    banker_bonus?: number;
    lucky_6?: number;
    dragon_7?: number;
    panda_8?: number;
  };
  net?: number | null;
}
export interface SpotCrowd {
  stake: number;
  players: number;
}
export interface Win {
  player: Person;
  net: number;
}
export interface Wins {
  players: number;
  total: number;
  biggest: Win[];
}
export interface Crowd {
  type: "crowd";
  round: string | null;
  seated: number;
  watching: number;
  players: Seat[];
  spots: {
    player?: SpotCrowd;
    banker?: SpotCrowd;
    tie?: SpotCrowd;
    player_pair?: SpotCrowd;
    banker_pair?: SpotCrowd;
    either_pair?: SpotCrowd;
    perfect_pair?: SpotCrowd;
    player_bonus?: SpotCrowd;
    banker_bonus?: SpotCrowd;
    lucky_6?: SpotCrowd;
    dragon_7?: SpotCrowd;
    panda_8?: SpotCrowd;
  };
  asked_deal: number;
  asked_new_shoe: number;
  wins?: Wins | null;
  house_players?: boolean | null;
}
export interface ChatDeleted {
  type: "chat_deleted";
  id: string;
}
export interface Reaction {
  type: "reaction";
  player: Person;
  emoji: "👏" | "🔥" | "😂" | "😮" | "😭" | "🍀";
}
export interface HostActed {
  type: "host_acted";
  entry: HostAction;
}
export interface Stalled {
  type: "stalled";
  stalled: boolean;
}
export interface You {
  player: Person;
  balance: number;
  balance_version: number;
  stakes: {
    player?: number;
    banker?: number;
    tie?: number;
    player_pair?: number;
    banker_pair?: number;
    either_pair?: number;
    perfect_pair?: number;
    player_bonus?: number;
    banker_bonus?: number;
    lucky_6?: number;
    dragon_7?: number;
    panda_8?: number;
  };
  revision: number;
  pledge: string | null;
  round_pledge?: string | null;
  last_payout: Paid | null;
  muted: boolean;
  asked_deal: boolean;
  asked_new_shoe: boolean;
}
export interface Slip {
  shoe: string;
  round: string;
  number: number;
  reason: string | null;
}
export interface Snapshot {
  type: "snapshot";
  now: number;
  seq: number;
  table: string;
  name: string;
  status: "open" | "paused" | "closed";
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
  phase: "waiting" | "pledging" | "seeding" | "betting" | "drawing" | "dealing" | "result" | "paused";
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
  left?: string | null;
  bets_hash?: string | null;
  round_pledges_hash?: string | null;
  scoreboard?: true | null;
  slip?: Slip | null;
  cards: CardDealt[];
  results: Result[];
  ask: AskTheRoad;
  crowd: Crowd;
  chat_on: boolean;
  chat: ChatLine[];
  evening: Evening;
  club: Club;
  tournament?: string | null;
  barred: ("banned" | "locked") | null;
  you: You | null;
}
export interface BetAccepted {
  type: "bet_accepted";
  round: string;
  revision: number;
  stakes: {
    player?: number;
    banker?: number;
    tie?: number;
    player_pair?: number;
    banker_pair?: number;
    either_pair?: number;
    perfect_pair?: number;
    player_bonus?: number;
    banker_bonus?: number;
    lucky_6?: number;
    dragon_7?: number;
    panda_8?: number;
  };
  balance: number;
  balance_version: number;
  secret?: true | null;
}
export interface BetRejected {
  type: "bet_rejected";
  round: string;
  revision: number;
  code:
    | "not_signed_in"
    | "not_entered"
    | "betting_closed"
    | "not_your_turn"
    | "no_secret_bets"
    | "stale"
    | "unknown_spot"
    | "invalid_stake"
    | "below_minimum"
    | "above_maximum"
    | "insufficient_funds";
  message: string;
  you: You | null;
}
export interface Payout {
  round: string;
  bets: SettledBet[];
  balance: number;
  balance_version: number;
  type: "payout";
}
export interface BalanceChanged {
  type: "balance";
  balance: number;
  balance_version: number;
}
export interface PledgeAccepted {
  type: "pledge_accepted";
  shoe: string;
}
export interface SeedAccepted {
  type: "seed_accepted";
  shoe: string;
}
export interface RoundPledgeAccepted {
  type: "round_pledge_accepted";
  round: string;
  pledge: string | null;
}
export interface RoundSeedAccepted {
  type: "round_seed_accepted";
  round: string;
}
export interface Draw {
  type: "draw";
  round: string;
  round_seed: string;
  player_seeds: string[];
  missing: string[];
}
export interface Pong {
  type: "pong";
  now: number;
}
export interface Error {
  type: "error";
  code: string;
  message: string;
  for: string | null;
  round: string | null;
  revision: number | null;
}
export interface Bet {
  type: "bet";
  round: string;
  revision: number;
  stakes: {
    [k: string]: unknown;
  };
  secret: boolean;
}
export interface Pledge {
  type: "pledge";
  shoe: string;
  pledge: string;
}
export interface Seed {
  type: "seed";
  shoe: string;
  seed: string;
}
export interface RoundPledge {
  type: "round_pledge";
  round: string;
  pledge: string | null;
}
export interface RoundSeed {
  type: "round_seed";
  round: string;
  seed: string;
}
export interface Ping {
  type: "ping";
}
export interface AskDeal {
  type: "deal";
  round: string;
  asked: boolean;
}
export interface AskNewShoe {
  type: "new_shoe";
  shoe: string;
  asked: boolean;
}
export interface AskFreshStack {
  type: "fresh_stack";
}
export interface Say {
  type: "chat";
  text: string;
}
export interface React {
  type: "react";
  emoji: "👏" | "🔥" | "😂" | "😮" | "😭" | "🍀";
}
export interface BalancePoint {
  rounds: number;
  at: number;
  balance: number;
  net: number;
  expected: number;
}
export interface SpotResults {
  spot:
    | "player"
    | "banker"
    | "tie"
    | "player_pair"
    | "banker_pair"
    | "either_pair"
    | "perfect_pair"
    | "player_bonus"
    | "banker_bonus"
    | "lucky_6"
    | "dragon_7"
    | "panda_8";
  won: number;
  lost: number;
  pushed: number;
  staked: number;
  net: number;
  expected: number;
}
export interface Run {
  rounds: number;
  net: number;
  at: number;
}
export interface Statistics {
  rounds: number;
  staked: number;
  net: number;
  expected: number;
  commission: number;
  spots: SpotResults[];
  best_run: Run | null;
  worst_run: Run | null;
  most_wins_in_a_row: number;
  most_losses_in_a_row: number;
  chart: BalancePoint[];
}
export interface Stage {
  hands: number;
  seats?: number | null;
  advance?: number | null;
}
export interface NewTournament {
  name: string;
  stack: number;
  stages: {
    [k: string]: unknown;
  }[];
  betting: string;
  secret_bets: number;
  private: boolean;
  setup: {
    [k: string]: unknown;
  };
}
export interface PlanRequest {
  name: string;
  stack: number;
  stages: {
    [k: string]: unknown;
  }[];
  betting: string;
  secret_bets: number;
  private: boolean;
  setup: {
    [k: string]: unknown;
  };
  entrants: number;
}
export interface Filling {
  entrants: number;
}
export interface TournamentEdit {
  status: "running" | "paused" | "cancelled";
}
export interface StagePlan {
  players: number;
  tables: number;
  seats: number;
  hands: number;
  ms: number;
}
export interface Plan {
  stages: StagePlan[];
  tables: number;
  minutes: number;
  refusal: Failure | null;
}
export interface TournamentStanding {
  rank: number;
  player: Person;
  stage: number;
  table: string | null;
  chips: number;
  out: boolean;
}
export interface TournamentTable {
  id: string;
  stage: number;
  hand: number;
  finished: boolean;
}
export interface TournamentSummary {
  id: string;
  name: string;
  status: "registering" | "running" | "paused" | "finished" | "cancelled";
  stack: number;
  stages: Stage[];
  betting: "together" | "turns";
  secret_bets: number;
  private: boolean;
  setup: TableSetup;
  code: string | null;
  created_at: number;
  entrants: number;
  stage: number;
  plan: Plan;
  next: string | null;
  practice: boolean;
}
export interface Tournament {
  id: string;
  name: string;
  status: "registering" | "running" | "paused" | "finished" | "cancelled";
  stack: number;
  stages: Stage[];
  betting: "together" | "turns";
  secret_bets: number;
  private: boolean;
  setup: TableSetup;
  code: string | null;
  created_at: number;
  entrants: number;
  stage: number;
  plan: Plan;
  next: string | null;
  practice: boolean;
  tables: TournamentTable[];
  you: TournamentStanding | null;
}
export interface Entrant {
  id: string;
  name: string;
  tag: string;
  colour?: number | null;
  bot?: boolean | null;
  here: boolean;
}
export interface TableProgress {
  id: string;
  stage: number;
  hand: number;
  finished: boolean;
  number: number;
  hands: number;
  players: number;
  players_in: number;
  leaders: TableStanding[];
  shoes: string[];
}
export interface ChipLine {
  player: Person;
  rank: number;
  chips: number[];
}
export interface ChipChart {
  table: string | null;
  rounds: string[];
  lines: ChipLine[];
}
export interface OutcomeStanding {
  rank: number;
  player: Person;
  chips: number;
  out: boolean;
  goes_on: boolean;
  hidden: boolean;
}
export interface Outcome {
  result: "player" | "banker" | "tie" | "banker_6" | "dragon_7";
  leaders: OutcomeStanding[];
  you: OutcomeStanding | null;
}
export interface Outcomes {
  round: string | null;
  items: Outcome[];
}
export interface StageProgress {
  tables: number;
  finished: number;
  hand: number;
  hands: number;
  players_in: number;
}
export interface TournamentUpdate {
  type: "tournament";
  tournament: TournamentSummary;
  club: Club;
  connected: number;
  arrivals: Entrant[];
  leaders: TournamentStanding[];
  progress: StageProgress | null;
  watch: string | null;
  go_to: string | null;
  you: TournamentStanding | null;
}
