// Written by scripts/client_types.py from the server's models. Do not edit.

export type Ask = (Colour | null)[];

export const CHIP = 100;

export interface Call {
  hand: Hand;
  action: "natural" | "draw" | "stand";
  total: number;
  player_third: number | null;
}

export type Colour = "red" | "blue";

export type DerivedMark = [number, number, Colour];

export type Hand = "player" | "banker";

export const LOOK_BACKS = [1, 2, 3] as const;

export const MAIN_SPOTS = ["player", "banker", "tie"] as const;

export type MainSpot = Winner;

export interface Marks {
  bead: [number, number];
  big: [number, number, number];
  derived: (DerivedMark | null)[];
}

export const ROWS = 6;

export interface Rules {
  decks: number;
  cut_card: number;
  variant: Variant;
  commission_bp: number;
  tie_pays: number;
  side_bets: SideSpot[];
}

export const SIDE_SPOTS = ["player_pair", "banker_pair", "either_pair", "perfect_pair", "player_bonus", "banker_bonus", "lucky_6", "dragon_7", "panda_8"] as const;

export const SPOTS = ["player", "banker", "tie", "player_pair", "banker_pair", "either_pair", "perfect_pair", "player_bonus", "banker_bonus", "lucky_6", "dragon_7", "panda_8"] as const;

export interface SettledBet {
  spot: Spot;
  stake: number;
  returned: number;
  commission: number;
}

export type SideSpot = "player_pair" | "banker_pair" | "either_pair" | "perfect_pair" | "player_bonus" | "banker_bonus" | "lucky_6" | "dragon_7" | "panda_8";

export type Spot = "player" | "banker" | "tie" | "player_pair" | "banker_pair" | "either_pair" | "perfect_pair" | "player_bonus" | "banker_bonus" | "lucky_6" | "dragon_7" | "panda_8";

export const TIE_PAYS = [8, 9] as const;

export const VARIANTS = ["classic", "no_commission", "ez"] as const;

export type Variant = "classic" | "no_commission" | "ez";

export type Winner = "player" | "banker" | "tie";
