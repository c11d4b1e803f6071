/** This file holds what each spot pays. Amounts are hundredths of a chip. */
import { type Coup, type Hand, isNatural, total, winnerOf } from "./coup";

export const VARIANTS = ["classic", "no_commission", "ez"];
export const MAIN_SPOTS = ["player", "banker", "tie"];

export interface ShoeRules {
  decks: number;
  cut_card: number;
  variant: string;
  commission_bp: number;
  tie_pays: number;
  side_bets: readonly string[];
  /** A sealed shoe's rules leave `shoe` out. */
  shoe?: string;
}

/** `returned` includes the stake, and has had the commission taken. */
export interface PaidBet {
  spot: string;
  stake: number;
  returned: number;
  commission: number;
}

const LOSE = -1;
const PUSH = 0;
const BONUS_BY_MARGIN = [LOSE, LOSE, LOSE, LOSE, 1, 2, 4, 6, 10, 30];

/**
 * `settle` returns what `stake` on `spot` is owed, or null for a spot or variant that this version does not
 * know.
 */
export function settle(spot: string, stake: number, coup: Coup, rules: ShoeRules): PaidBet | null {
  const odds = VARIANTS.includes(rules.variant) ? oddsOf(spot, coup, rules) : undefined;
  if (odds === undefined) return null;
  const commissioned = spot === "banker" && odds > 0 && rules.variant === "classic";
  // The product can pass 2^53, where a double would round it.
  const commission = commissioned ? Number((BigInt(stake) * BigInt(rules.commission_bp)) / 10_000n) : 0;
  return { spot, stake, returned: stake - commission + Math.floor(stake * odds), commission };
}

function oddsOf(spot: string, coup: Coup, rules: ShoeRules): number | undefined {
  const { player, banker } = coup;
  const winner = winnerOf(coup);
  const bankerWinsWith = winner === "banker" ? total(banker) : null;
  const dragon = bankerWinsWith === 7 && banker.length === 3;
  switch (spot) {
    case "player":
      return winner === "player" ? 1 : winner === "tie" ? PUSH : LOSE;
    case "banker":
      if (winner !== "banker") return winner === "tie" ? PUSH : LOSE;
      if (rules.variant === "no_commission" && bankerWinsWith === 6) return 1 / 2;
      return rules.variant === "ez" && dragon ? PUSH : 1;
    case "tie":
      return winner === "tie" ? rules.tie_pays : LOSE;
    case "player_pair":
      return isPair(player) ? 11 : LOSE;
    case "banker_pair":
      return isPair(banker) ? 11 : LOSE;
    case "either_pair":
      return isPair(player) || isPair(banker) ? 5 : LOSE;
    case "perfect_pair":
      return [LOSE, 25, 200][[player, banker].filter((cards) => cards[0] === cards[1]).length];
    case "player_bonus":
      return bonusOdds("player", coup);
    case "banker_bonus":
      return bonusOdds("banker", coup);
    case "lucky_6":
      return bankerWinsWith !== 6 ? LOSE : banker.length === 2 ? 12 : 20;
    case "dragon_7":
      return dragon ? 40 : LOSE;
    case "panda_8":
      return winner === "player" && total(player) === 8 && player.length === 3 ? 25 : LOSE;
    default:
      return undefined;
  }
}

function isPair(cards: readonly string[]): boolean {
  return cards[0]?.[0] === cards[1]?.[0];
}

function bonusOdds(hand: Hand, coup: Coup): number | undefined {
  const winner = winnerOf(coup);
  if (isNatural(coup)) return winner === hand ? 1 : winner === "tie" ? PUSH : LOSE;
  return winner === hand ? BONUS_BY_MARGIN[Math.abs(total(coup.player) - total(coup.banker))] : LOSE;
}
