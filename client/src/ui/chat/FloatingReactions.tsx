import { PersonName } from "../PersonName";
import type { Talk } from "./talk";
import "./FloatingReactions.css";

/** Steps of the golden ratio keep each reaction well away from those just before it. */
const SPREAD = 0.618034;

/**
 * `FloatingReactions` shows reactions, drifting up over the nearest positioned ancestor. `--reaction-size`
 * sizes them.
 */
export function FloatingReactions({ talk }: { talk: Talk }) {
  const company = talk.store.shown.value?.crowd.players ?? [];
  return (
    <div class="floating" aria-hidden="true">
      {talk.reactions.value.map(({ serial, emoji, player }) => (
        <span key={serial} class="floating-reaction" style={{ "--across": (0.1 + serial * SPREAD) % 1 }}>
          <span class="floating-emoji">{emoji}</span>
          <PersonName person={player} company={company} />
        </span>
      ))}
    </div>
  );
}
