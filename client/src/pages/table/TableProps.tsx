import { chips } from "../../i18n/format";
import { t } from "../../locales/en/table";
import type { Table } from "../../state/reduce";
import { shareOfShoe } from "./seat";
import "./TableProps.css";

/** `FULL` is the length of a full shoe's cards, in the drawing's units. */
const FULL = 104;

function DealingShoe({ table }: { table: Table }) {
  const { left, cut } = shareOfShoe(table);
  const end = 40 + FULL * left;
  return (
    <svg class="table-prop table-prop-shoe" viewBox="0 0 170 96" aria-hidden="true">
      <defs>
        <pattern id="card-edges" width="2" height="1" patternUnits="userSpaceOnUse">
          <path d="M0 0h2v1H0z" fill="#f6f0df" />
          <path d="M0 0h.6v1H0z" fill="#a9a28e" />
        </pattern>
      </defs>
      <rect x="1" y="1" width="168" height="94" rx="9" fill="#2b170d" stroke="#b38a3c" stroke-width="1.5" />
      <rect x="38" y="10" width="123" height="76" rx="3" fill="#0d0704" />
      <rect x="40" y="13" width={end - 40} height="70" fill="url(#card-edges)" />
      {cut > 0 && left > cut && (
        <rect x={end - FULL * cut - 1} y="11" width="2.5" height="74" fill="#f5d33b" />
      )}
      <rect x={end} y="12" width="13" height="72" rx="2" fill="#4a2a17" stroke="#b38a3c" />
      <rect x="7" y="14" width="32" height="68" rx="3" fill="#7a1624" stroke="#fdfaf1" stroke-width="3" />
      <path d="M4 8h37v80H4V70h8a22 22 0 0 0 0-44H4z" fill="#cba253" stroke="#fbe9b7" stroke-width="0.8" />
    </svg>
  );
}

/**
 * `TableProps` shows what stands on the cloth where there is room: the limits and the shoe. The rail says the
 * same in words.
 */
export function TableProps({ table }: { table: Table }) {
  return (
    <>
      {!table.scoreboard && (
        <div class="table-prop table-prop-limits" aria-hidden="true">
          <div>
            <span>{t("minimum")}</span>
            <b>{chips(table.min_bet)}</b>
          </div>
          <div>
            <span>{t("maximum")}</span>
            <b>{chips(table.max_bet)}</b>
          </div>
        </div>
      )}
      <DealingShoe table={table} />
    </>
  );
}
