import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../../locales/en/learn";
import type { Lesson, ShownHand } from "../../protocol/learn";
import { Hands } from "../../ui/Hands";

const FIRST_CARD_MS = 300;
const CARD_MS = 750;
const THIRD_CARD_MS = 1800;
export const OPENING_CARDS = 4;

/**
 * `useDealing` returns how many cards are on the table: `from` at first, then one more at a time up to `to`.
 */
export function useDealing(from: number, to: number): number {
  const [dealt, setDealt] = useState(matchMedia("(prefers-reduced-motion: reduce)").matches ? to : from);
  useEffect(() => {
    if (dealt >= to) return;
    const pause = dealt === 0 ? FIRST_CARD_MS : dealt < OPENING_CARDS ? CARD_MS : THIRD_CARD_MS;
    const timer = setTimeout(() => setDealt(dealt + 1), pause);
    return () => clearTimeout(timer);
  }, [dealt, to]);
  return dealt;
}

interface Props {
  lesson: Lesson;
  hand: ShownHand;
  dealt: number;
  /** `says` is what is happening on the table, a line each. */
  says: readonly string[];
  children: ComponentChildren;
}

/** `Scene` shows a hand on the felt, and beside it the words of a step. */
export function Scene({ lesson, hand, dealt, says, children }: Props) {
  return (
    <>
      <div class="felt learn-stage">
        <Hands cards={hand.cards.slice(0, dealt)} winner={dealt === hand.cards.length ? hand.winner : null} />
        <p class="learn-says" role="status">
          {says.map((line) => (
            <span key={line}>{line} </span>
          ))}
        </p>
        <p class="learn-source">
          {t("realHand", { number: hand.number, decks: lesson.rules.decks, burned: lesson.burn.length })}
        </p>
      </div>
      <div class="learn-words">{children}</div>
    </>
  );
}
