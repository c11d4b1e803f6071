import { useRef } from "preact/hooks";
import { shortChips, signedChips } from "../../i18n/format";
import { personName } from "../../i18n/wording";
import { t as company } from "../../locales/en/company";
import { t } from "../../locales/en/table";
import { CHIP } from "../../protocol/rules";
import type { Seat } from "../../protocol/socket";
import { netOf, stakeEntries, totalOf } from "../../state/stakes";
import { Avatar } from "../../ui/Avatar";
import { CrowdChips } from "./CrowdChips";
import { HousePlayers } from "./HousePlayers";
import { fromTheMiddle, keepPlaces, leaders, type Places, seatsIn } from "./places";
import { type AtTable, mayAddHousePlayers, payoutOn, resultOn } from "./seat";
import { useFeltLayout } from "./useFeltLayout";
import "./Seats.css";

function shortNet(net: number): string {
  return Math.abs(net) < 100 * CHIP ? signedChips(net) : (net > 0 ? "+" : "−") + shortChips(Math.abs(net));
}

function Sitter({ sitter, own, settled }: { sitter: Seat; own: boolean; settled: boolean }) {
  const [largest] = stakeEntries(sitter.stakes).sort((a, b) => b[1] - a[1]);
  const net = settled ? sitter.net : undefined;
  return (
    <span class="seat-taken" data-own={own || undefined} data-won={(net ?? 0) > 0 || undefined}>
      <Avatar person={sitter} />
      {net ? (
        <b key="net" class="seat-net">
          {shortNet(net)}
        </b>
      ) : (
        largest && (
          <b key="stake" class="seat-stake" data-side={largest[0]}>
            {shortChips(totalOf(sitter.stakes))}
          </b>
        )
      )}
      <bdi>{own ? company("you") : personName(sitter)}</bdi>
    </span>
  );
}

/**
 * `Seats` shows the people along the edge of the table, and their chips on the felt. The player sits in the
 * middle. A crowd shows those with most at stake, and a count of the rest.
 */
export function Seats({ seat, table }: AtTable) {
  const { crowd, you } = table;
  const row = useRef<HTMLDivElement>(null);
  const layout = useFeltLayout(row, table.rules.side_bets.join());
  const count = layout?.seats.count ?? 0;
  const listed = seatsIn(crowd, table.round);
  const others = listed.filter(({ id }) => id !== you?.player.id);
  const paid = payoutOn(table);
  const own = you && {
    ...you.player,
    stakes: you.stakes,
    net: paid ? netOf(paid.bets) : undefined,
  };

  const everyone = Math.max(crowd.seated, others.length + (own ? 1 : 0));
  const overflowing = everyone > count;
  const columns = fromTheMiddle(count).filter((column) => !overflowing || column < count - 1);
  const ownColumn = own ? columns.shift() : undefined;
  const places = useRef<Places>([]);
  places.current = keepPlaces(
    places.current,
    leaders(others, places.current, columns.length),
    columns.length,
  );
  const sitterAt = (column: number) =>
    column === ownColumn ? own : others.find(({ id }) => id === places.current[columns.indexOf(column)]);
  const sitters = Array.from({ length: count }, (_, column) => sitterAt(column));
  const columnOf = (id: string) => columns[places.current.indexOf(id)] ?? count - 1;

  return (
    <>
      <div ref={row} class="seats">
        {sitters.map((sitter, column) => (
          <span key={column} class="seat" aria-hidden="true" translate={false}>
            {sitter ? (
              <Sitter
                key={sitter.id}
                sitter={sitter}
                own={sitter === own}
                settled={Boolean(resultOn(table))}
              />
            ) : overflowing && column === count - 1 ? (
              <span class="seat-more">+{shortChips((everyone - sitters.filter(Boolean).length) * CHIP)}</span>
            ) : (
              <span class="seat-free" />
            )}
          </span>
        ))}
        <button type="button" aria-label={t("whoIsHere")} onClick={() => seat.show("people")} />
        {!others.length && mayAddHousePlayers(table) && <HousePlayers table={table} inSeats />}
      </div>
      {layout && <CrowdChips table={table} bettors={others} layout={layout} columnOf={columnOf} />}
    </>
  );
}
