import { useRef } from "preact/hooks";
import type { Spot } from "../../protocol/rules";
import type { Seat } from "../../protocol/socket";
import type { Table } from "../../state/reduce";
import { useLater } from "../../state/useLater";
import { colourOf } from "../../ui/Avatar";
import { keepPlaces, type Places } from "./places";
import { resultOn } from "./seat";
import type { FeltLayout, Point, SpotLayout } from "./useFeltLayout";
import "./CrowdChips.css";

/** These sizes are in widths of the player's own chip. */
const PILE = 0.4;
const FIRST_COLUMN = 0.8;
const COLUMN = 0.35;
const TALLEST_PILE = 4;

/** As at a real table, the losing chips are taken before the winning ones are paid. */
const TAKEN_AFTER_MS = 350;
const PAID_AFTER_MS = 500;

/** `pileAt` returns where a pile stands: left and right of the player's own stake, and then on the others. */
function pileAt({ x, y, chip, reach, side }: SpotLayout, place: number): Point {
  if (side) return { x: x + chip * 0.28, y: y - chip * (0.3 + 0.07 * (place % 4)) };
  const columns = Math.max(1, Math.floor((reach / chip - FIRST_COLUMN - PILE / 2 - 0.04) / COLUMN) + 1);
  const column = Math.floor(place / 4) % columns;
  const layer = Math.floor(place / 4 / columns);
  const across = (place % 2 ? 1 : -1) * (FIRST_COLUMN + column * COLUMN - (layer % 2) * 0.08);
  const down = ((place + 1) % 4 < 2 ? 0.22 : -0.26) - (column % 2) * 0.16 - layer * 0.09;
  return { x: x + across * chip, y: y + down * chip };
}

interface Props {
  table: Table;
  bettors: readonly Seat[];
  layout: FeltLayout;
  /** `columnOf` returns the seat that a player's chips come from. */
  columnOf: (id: string) => number;
}

/** `CrowdChips` shows the other players' chips, in their colours, as they land and as they are paid or taken. */
export function CrowdChips({ table, bettors, layout, columnOf }: Props) {
  const places = useRef<Partial<Record<Spot, Places>>>({});
  const result = resultOn(table);
  const winner = result?.winner;
  const taking = useLater(result?.round, TAKEN_AFTER_MS) === table.round;
  const paying = useLater(result?.round, PAID_AFTER_MS) === table.round;
  const { seats, dealer } = layout;

  const piles = (Object.entries(layout.spots) as [Spot, SpotLayout][]).flatMap(([spot, area]) => {
    const backers = bettors.filter(({ stakes }) => stakes[spot]);
    const order = keepPlaces(
      places.current[spot] ?? [],
      backers.map(({ id }) => id),
    );
    places.current[spot] = order;
    const mainFate = winner === spot ? "won" : winner === "tie" ? "returned" : "lost";
    // The crowd does not say which side bets won, so their chips only fade.
    const due = mainFate === "lost" ? taking : paying;
    const fate = winner && due ? (area.side ? "cleared" : mainFate) : undefined;
    return backers.map((backer) => {
      const place = order.indexOf(backer.id);
      const { x, y } = pileAt(area, place);
      const seatX = seats.x + seats.width * ((columnOf(backer.id) + 0.5) / seats.count - 0.5);
      const minimums = (backer.stakes[spot] ?? 0) / table.min_bet;
      const style = {
        left: `${x}px`,
        top: `${y}px`,
        zIndex: area.side ? place : Math.round(y),
        "--size": `${area.chip * PILE}px`,
        "--clay": colourOf(backer),
        "--height": Math.min(TALLEST_PILE, 1 + Math.floor(Math.log(Math.max(1, minimums)) / Math.log(5))),
        "--turn": place % 8,
        "--seat": `${seatX - x}px, ${seats.y - y}px`,
        "--dealer": `${dealer.x - x}px, ${dealer.y - y}px`,
      };
      return (
        <span
          key={`${table.round} ${backer.id} ${spot}`}
          class="pile"
          data-on={spot}
          data-fate={fate}
          style={style}
        >
          <i />
          {fate === "won" && (backer.net ?? 0) > 0 && <i />}
        </span>
      );
    });
  });
  // The crowd comes in order of stake, and an element that changed its place would start its animation again.
  piles.sort((a, b) => (a.key < b.key ? -1 : 1));
  return (
    <div class="crowd-chips" aria-hidden="true">
      {piles}
    </div>
  );
}
