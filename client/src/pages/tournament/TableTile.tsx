import type { ComponentChildren } from "preact";
import { t } from "../../locales/en/tournament";
import type { TableProgress } from "../../protocol/tournaments";
import { Leaderboard } from "../../ui/Leaderboard";
import { cutOf, handName, placedAtTable } from "./wording";
import "./TableTile.css";

/** `Progress` is a bar with a notch for each hand. */
export function Progress({ hand, hands }: { hand: number; hands: number }) {
  return (
    <span class="hands-bar" aria-hidden="true">
      {Array.from({ length: hands }, (_, at) => (
        <i key={at} data-played={at < hand || undefined} />
      ))}
    </span>
  );
}

interface Props {
  table: TableProgress;
  places: number;
  /** `cut` is false in the last stage, which nobody goes on from. */
  cut: boolean;
  you?: string;
  /** `notes` holds what to show beside each name, in the order of the leaders. */
  notes?: ComponentChildren[];
  /** `children` are shown above the ranks. */
  children?: ComponentChildren;
}

/** `TableTile` shows how far one table is, and who leads it. */
export function TableTile({ table, places, cut, you, notes, children }: Props) {
  const last = table.hand === table.hands && !table.finished;
  return (
    <li class="heat" data-finished={table.finished} data-last={last}>
      <div class="heat-head">
        <h3>{t("table", { number: table.number })}</h3>
        <span>{table.finished ? t("finished") : last ? t("lastHand") : handName(table)}</span>
      </div>
      <Progress {...table} />
      {children}
      <Leaderboard
        rows={table.leaders.map((one, at) => ({ ...placedAtTable(one), ...(notes && { note: notes[at] }) }))}
        places={places}
        you={you}
        cut={cut ? cutOf(table.leaders) : undefined}
      />
    </li>
  );
}
