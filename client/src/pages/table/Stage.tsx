import { useLayoutEffect, useRef } from "preact/hooks";
import { t as common } from "../../locales/en/common";
import { t } from "../../locales/en/table";
import type { Table } from "../../state/reduce";
import { Card } from "../../ui/Card";
import { Hands } from "../../ui/Hands";
import { Countdown } from "./Countdown";
import { FeltPrint } from "./FeltPrint";
import { FeltRoads } from "./FeltRoads";
import { Squeeze } from "./Squeeze";
import { type AtTable, resultOn } from "./seat";
import { burnSentence, cardSentences } from "./sentences";
import { TableProps } from "./TableProps";
import "./Stage.css";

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

/**
 * `Pack` shows face-down cards, which are shuffled for a new shoe and lie fanned out on a table that is
 * asleep.
 */
function Pack({ kind, size }: { kind: "shuffle" | "fan"; size: number }) {
  return (
    <div class={kind} aria-hidden="true">
      {Array.from({ length: size }, (_, place) => (
        <span key={place} style={{ "--place": place - (size - 1) / 2 }}>
          <Card />
        </span>
      ))}
    </div>
  );
}

/**
 * `useParentsHeight` gives an element its parent's height in pixels. The grids around the stage try it at several
 * heights in each layout, and a floor that followed them would restyle and lay out all its roads each time.
 */
function useParentsHeight() {
  const child = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { style, parentElement } = child.current as HTMLDivElement;
    const sizes = new ResizeObserver(([parent]) =>
      style.setProperty("height", `${parent?.contentRect.height}px`),
    );
    sizes.observe(parentElement as HTMLElement);
    return () => sizes.disconnect();
  }, []);
  return child;
}

/**
 * `Stage` shows the dealer's half of the felt: the hands, and between rounds the clock, the shuffle and the
 * burn.
 */
export function Stage({ seat: { store, faceDown }, table }: AtTable) {
  const floor = useParentsHeight();
  const betting = table.phase === "betting";
  const newShoe = table.phase === "pledging" || table.phase === "seeding";
  const burning = table.burn.length > 0 && (newShoe || (betting && table.number === 1));
  const inPlay = table.phase === "dealing" || table.phase === "result";
  const halted = table.phase === "paused" || (table.phase === "waiting" && table.status !== "open");
  const squeezeUntil = faceDown.value.length ? table.cards.at(-1)?.squeeze_until : null;
  return (
    <div class="stage">
      <div ref={floor} class="stage-floor">
        <FeltPrint />
        <TableProps table={table} />
        <FeltRoads results={table.results} ask={table.ask} shown={betting && table.results.length > 0} />
        {inPlay && (
          <Hands
            key={table.round}
            cards={table.cards}
            winner={resultOn(table)?.winner}
            faceDown={(dealt) => <Squeeze store={store} dealt={dealt} />}
          />
        )}
        <div class="stage-centre">
          {newShoe && !burning && <Pack kind="shuffle" size={6} />}
          {table.phase === "waiting" && !halted && <Pack kind="fan" size={11} />}
          {betting && table.closes_at && (
            <Countdown
              key={table.closes_at}
              clock={store.clock}
              until={table.closes_at}
              lengthMs={table.betting_ms}
            />
          )}
          {burning && (
            <>
              <Burn table={table} />
              <p>{burnSentence(table)}</p>
            </>
          )}
          {halted && (
            <div class="stage-sign">
              <b>{t(table.status === "closed" ? "signClosed" : "signPaused")}</b>
              {!table.tournament && <a href="/">{common("toLobby")}</a>}
            </div>
          )}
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
