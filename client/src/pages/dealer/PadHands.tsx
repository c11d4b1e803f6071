import { t } from "../../locales/en/dealer";
import { t as game } from "../../locales/en/game";
import type { DealtCard } from "../../protocol/parts";
import type { Hand } from "../../protocol/rules";
import { Card } from "../../ui/Card";
import { handAt, totalOf } from "./calls";
import type { Pad } from "./pad";

interface Props {
  pad: Pad;
  /** `settled` holds the last round's cards, which stay on show and cannot be changed. */
  settled?: readonly DealtCard[];
  /** `next` is the hand whose empty place is lit. */
  next: Hand | null;
  totals: boolean;
}

function PadHand({ pad, settled, next, totals, hand }: Props & { hand: Hand }) {
  const standing = settled ?? pad.standing.value;
  const held = (settled?.map(({ card }) => card) ?? pad.cards.value)
    .map((card, index) => ({ card, index }))
    .filter(({ index }) => handAt(standing, index) === hand);
  return (
    <section class={`pad-hand pad-hand-${hand}`} aria-label={game("hand", { hand: game(hand) })}>
      <p>
        {game(hand)} <b>{totals && totalOf(standing, hand)}</b>
      </p>
      {[0, 1, 2].map((place) => {
        const { card, index = 0 } = held[place] ?? {};
        if (!card)
          return (
            <span
              key={place}
              class="pad-place"
              data-next={!settled && next === hand && place === held.length}
            />
          );
        return (
          <button
            key={place}
            type="button"
            class="pad-place"
            aria-pressed={pad.correcting.value === index}
            data-pending={standing[index]?.card !== card}
            disabled={!!settled}
            onClick={() => pad.correct(index)}
          >
            {!settled && <span class="spoken">{t("correctCard")} </span>}
            <Card card={card} />
          </button>
        );
      })}
    </section>
  );
}

/** `PadHands` shows both hands. A tap on a card begins its correction. */
export function PadHands(props: Props) {
  return (
    <div class="pad-hands">
      <PadHand hand="player" {...props} />
      <PadHand hand="banker" {...props} />
    </div>
  );
}
