import { t } from "../../locales/table";
import type { ServerClock } from "../../net/clock";
import type { Table } from "../../state/reduce";
import { useSecondsLeft } from "../../state/useSecondsLeft";
import { Card } from "../../ui/Card";
import { Hands } from "../../ui/Hands";
import { cardSentences, commentary } from "./commentary";
import { FeltPrint } from "./FeltPrint";
import { Squeeze } from "./Squeeze";
import { type AtTable, resultOn } from "./seat";
import "./Stage.css";

const HURRY_SECONDS = 5;

function Countdown({
  clock,
  until,
  lengthMs,
  small,
}: {
  clock: ServerClock;
  until: number;
  lengthMs: number;
  small?: boolean;
}) {
  const seconds = useSecondsLeft(clock, until) ?? 0;
  // The ring glides for a second, so it is aimed at where it must be when the number next changes.
  const left = Math.min(1, Math.max(0, ((seconds - 1) * 1000) / lengthMs));
  const hurry = !small && seconds <= HURRY_SECONDS;
  return (
    <div class={small ? "countdown countdown-small" : "countdown"} data-hurry={hurry || undefined}>
      <svg viewBox="0 0 100 100" aria-hidden="true">
        <circle cx="50" cy="50" r="44" />
        <circle cx="50" cy="50" r="44" pathLength="1" style={{ strokeDashoffset: `${1 - left}px` }} />
      </svg>
      <span role="timer" aria-label={t("secondsLeft", { count: seconds })}>
        {seconds}
      </span>
      <span class="spoken" aria-live="polite">
        {hurry && lengthMs > 2000 * HURRY_SECONDS && t("secondsLeft", { count: HURRY_SECONDS })}
      </span>
    </div>
  );
}

export function Burn({ table }: { table: Table }) {
  return (
    <ol class="burn" aria-label={t("burn")}>
      {table.burn.map(({ card, next }, place) => (
        <li key={next} style={{ "--place": place }}>
          <Card card={card} />
        </li>
      ))}
    </ol>
  );
}

function Shuffle() {
  return (
    <div class="shuffle" aria-hidden="true">
      {[0, 1, 2, 3, 4, 5].map((place) => (
        <span key={place} style={{ "--place": place }}>
          <Card />
        </span>
      ))}
    </div>
  );
}

/** The dealer's half of the felt: the hands, and between rounds the clock, the shuffle and the burn. */
export function Stage({ seat: { store, faceDown }, table }: AtTable) {
  const betting = table.phase === "betting";
  const newShoe = table.phase === "pledging" || table.phase === "seeding";
  const burning = table.burn.length > 0 && (newShoe || (betting && table.number === 1));
  const inPlay = table.phase === "dealing" || table.phase === "result";
  const squeezeUntil = faceDown.value.length ? table.cards.at(-1)?.squeeze_until : null;
  return (
    <div class="stage">
      <div class="stage-floor" data-in-play={inPlay || undefined}>
        <FeltPrint />
        {inPlay && (
          <Hands
            key={table.round}
            cards={table.cards}
            winner={resultOn(table)?.winner}
            faceDown={(dealt) => <Squeeze store={store} dealt={dealt} />}
          />
        )}
        <div class="stage-centre">
          {newShoe && !burning && <Shuffle />}
          {betting && table.closes_at && (
            <Countdown
              key={table.closes_at}
              clock={store.clock}
              until={table.closes_at}
              lengthMs={table.betting_ms}
            />
          )}
          {burning && <Burn table={table} />}
          {betting && table.last_hand && <span class="cut-card">{t("cutCard")}</span>}
        </div>
        {squeezeUntil && (
          <Countdown
            key={squeezeUntil}
            clock={store.clock}
            until={squeezeUntil}
            lengthMs={table.squeeze_ms}
            small
          />
        )}
      </div>
      <div class="spoken" aria-live="polite">
        {cardSentences(table).map(([index, sentence]) => (
          <p key={index}>{sentence}</p>
        ))}
      </div>
    </div>
  );
}

/** The one line that says what is happening and why. */
export function Commentary({ seat: { store, betting }, table }: AtTable) {
  const lost = store.connection.value === "lost";
  const trouble = lost
    ? t(betting.waiting.value ? "connectingWithBet" : "connecting")
    : table.stalled && t("stalled");
  const { what, why } = commentary(table);
  return (
    <div class="commentary" role="status" data-winner={resultOn(table)?.winner}>
      {trouble ? (
        <span class="commentary-trouble">{trouble}</span>
      ) : (
        <>
          {what && <strong>{what}</strong>} {why && <span>{why}</span>}
        </>
      )}
    </div>
  );
}
