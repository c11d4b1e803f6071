import { cardName } from "../i18n/wording";
import { t } from "../locales/en/game";
import { Centre, Pip } from "./cardArt";
import "./Card.css";

function Corner({ rank, suit }: { rank: string; suit: string }) {
  return (
    <>
      {rank === "T" ? (
        <text x="3" y="26" textLength="22" lengthAdjust="spacingAndGlyphs">
          10
        </text>
      ) : (
        <text x="13.5" y="26" text-anchor="middle">
          {rank}
        </text>
      )}
      <Pip suit={suit} x={13.5} y={rank === "Q" ? 43 : 39} size={13} />
    </>
  );
}

/**
 * `CardFace` shows a card's printed side, with no name of its own. A squeezed card shows it without its
 * `corners`.
 */
export function CardFace({ card, corners = true }: { card: string; corners?: boolean }) {
  const [rank = "", suit = "S"] = card;
  return (
    <svg
      class={"HD".includes(suit) ? "card-face card-red" : "card-face"}
      viewBox="0 0 100 140"
      aria-hidden="true"
    >
      <Centre rank={rank} suit={suit} />
      {corners && (
        <>
          <Corner rank={rank} suit={suit} />
          <g transform="rotate(180 50 70)">
            <Corner rank={rank} suit={suit} />
          </g>
        </>
      )}
    </svg>
  );
}

/** `Card` shows a playing card such as `TH`, as wide as `--card-width`. Without `card` it is face down. */
export function Card({ card }: { card?: string | null }) {
  return (
    <span
      class="card"
      role="img"
      aria-label={card ? cardName(card) : t("faceDown")}
      data-card={card || undefined}
    >
      {card ? <CardFace card={card} /> : <span class="card-back" />}
    </span>
  );
}
