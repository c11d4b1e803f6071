import { cardName } from "../../i18n/wording";
import { t } from "../../locales/en/dealer";
import { t as game } from "../../locales/en/game";
import { Pip } from "../../ui/cardArt";
import type { Pad } from "./pad";

export const RANKS = [..."A23456789TJQK"];
export const SUITS = ["S", "H", "C", "D"] as const;

/** `Keypad` takes a card in two taps. No key ever moves, so a thumb learns where each is. */
export function Keypad({ pad }: { pad: Pad }) {
  const chosen = pad.rank.value;
  const begun = chosen !== null || pad.correcting.value !== null;
  return (
    <div class="pad-keys">
      {RANKS.map((rank) => (
        <button
          key={rank}
          type="button"
          class="pad-key"
          aria-current={rank === chosen}
          onClick={() => pad.chooseRank(rank)}
        >
          {rank.replace("T", "10")}
        </button>
      ))}
      <button
        type="button"
        class="pad-key pad-undo"
        disabled={!begun && !pad.cards.value.length}
        onClick={() => pad.undo()}
        data-once
      >
        {t(begun ? "cancel" : "undo")}
      </button>
      {SUITS.map((suit) => (
        <button
          key={suit}
          type="button"
          class={`pad-key pad-suit pad-suit-${suit}`}
          aria-label={chosen ? cardName(chosen + suit) : game(`suit${suit}`)}
          disabled={!chosen}
          onClick={() => pad.chooseSuit(suit)}
          data-once
        >
          {chosen?.replace("T", "10")}
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <Pip suit={suit} x={12} y={12} size={22} />
          </svg>
        </button>
      ))}
    </div>
  );
}
