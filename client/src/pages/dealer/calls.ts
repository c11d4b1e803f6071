import { t } from "../../locales/en/dealer";
import { t as game } from "../../locales/en/game";
import type { DealtCard } from "../../protocol/parts";
import type { Call, Hand, Winner } from "../../protocol/rules";

export const OPENING_CARDS = 4;

/** `handAt` returns the hand that gets the card at `index`, as far as the cards that stand can tell. */
export function handAt(cards: readonly DealtCard[], index: number): Hand | null {
  if (index < OPENING_CARDS) return index % 2 ? "banker" : "player";
  return cards[index]?.hand ?? cards[index - 1]?.calls.find(({ action }) => action === "draw")?.hand ?? null;
}

export function totalOf(cards: readonly DealtCard[], hand: Hand): number | undefined {
  return cards.filter((card) => card.hand === hand).at(-1)?.total;
}

export interface Outcome {
  winner: Winner;
  player_total: number;
  banker_total: number;
}

/** `outcomeOf` is null until the hands are complete. */
export function outcomeOf(cards: readonly DealtCard[]): Outcome | null {
  if (handAt(cards, cards.length)) return null;
  const [player = 0, banker = 0] = [totalOf(cards, "player"), totalOf(cards, "banker")];
  const winner = player === banker ? "tie" : player > banker ? "player" : "banker";
  return { winner, player_total: player, banker_total: banker };
}

/** `shortCall` returns a ruling as a dealer would say it: "Banker draws: 4 against a 6". */
function shortCall({ hand, action, total, player_third: third }: Call): string {
  if (action === "natural") return game("natural", { hand: game(hand), total });
  const why =
    hand === "player"
      ? t("hasTotal", { total })
      : third === null
        ? t("afterStand", { total })
        : t(third === 8 ? "againstEight" : "against", { total, third });
  return t(action, { hand: game(hand), why });
}

/** `nextCall` says who gets the next card and why. */
export function nextCall(cards: readonly DealtCard[], index: number): string {
  const hand = handAt(cards, index);
  if (!hand) return "";
  if (index < OPENING_CARDS) return t(index < 2 ? "firstCard" : "secondCard", { hand: game(hand) });
  return cards[index - 1]?.calls.filter(({ action }) => action === "draw").map(shortCall)[0] ?? "";
}

/** `whyNoMore` returns the rulings that ended the hands. After Banker's third card there are none. */
export function whyNoMore(cards: readonly DealtCard[]): string[] {
  return cards.at(-1)?.calls.map(shortCall) ?? [];
}
