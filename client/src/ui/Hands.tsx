import type { ComponentChildren } from "preact";
import { t } from "../locales/en/game";
import type { DealtCard } from "../protocol/parts";
import type { Hand, Winner } from "../protocol/rules";
import { Card } from "./Card";
import "./Hands.css";

interface Props {
  /**
   * `cards` are in the order dealt. One whose `card` is empty lies face down, and its hand's total waits for
   * it.
   */
  cards: readonly DealtCard[];
  winner?: Winner | null;
  /** `faceDown` is drawn in place of a face-down card. */
  faceDown?: (card: DealtCard) => ComponentChildren;
}

function HandOf({ hand, cards, winner, faceDown }: Props & { hand: Hand }) {
  const held = cards.filter((card) => card.hand === hand);
  const firstDown = held.findIndex(({ card }) => !card);
  const total = (firstDown < 0 ? held : held.slice(0, firstDown)).at(-1)?.total;
  const outcome = !winner ? "" : winner === hand ? "won" : winner === "tie" ? "tied" : "lost";
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for form controls
    <div
      class={`hand hand-${hand}`}
      data-outcome={outcome}
      role="group"
      aria-label={t("hand", { hand: t(hand) })}
    >
      <div class="hand-head">
        <span class="hand-name">{t(hand)}</span>
        {total !== undefined && <span class="spoken">{t("total")}</span>}
        <span class="hand-total">{total}</span>
        {(outcome === "won" || outcome === "tied") && (
          <span class="hand-outcome">{t(outcome === "won" ? "winner" : "tie")}</span>
        )}
      </div>
      <div class="hand-cards">
        <span class="hand-place hand-box" />
        <span class="hand-place hand-box hand-place-1" />
        {held.map((card, place) => (
          <span key={card.index} class={`hand-place hand-dealt hand-place-${place}`}>
            <span key={card.card} class={card.card ? "hand-up" : "hand-down"}>
              {card.card || !faceDown ? <Card card={card.card} /> : faceDown(card)}
            </span>
          </span>
        ))}
      </div>
    </div>
  );
}

/**
 * `Hands` shows both hands, as wide as their container. `--card-max` caps a card's width, and `--hand-room`
 * offers height.
 */
export function Hands(props: Props) {
  return (
    <div class="hands">
      <HandOf hand="player" {...props} />
      <HandOf hand="banker" {...props} />
    </div>
  );
}
