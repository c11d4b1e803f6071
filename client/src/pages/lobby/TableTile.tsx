import { chips } from "../../i18n/format";
import { tableName, variantName } from "../../i18n/wording";
import { t } from "../../locales/en/lobby";
import { t as real } from "../../locales/en/realCards";
import type { TableInfo } from "../../protocol/api";
import { CompactRoads } from "../../ui/roads/CompactRoads";
import "./TableTile.css";

export function TableTile({ table }: { table: TableInfo }) {
  const path = `/tables/${encodeURIComponent(table.id)}`;
  const open = table.status === "open";
  const phase = table.status === "open" ? table.phase : table.status;
  const action = t(open && !table.scoreboard ? "sit" : "watch");
  const sideBets = table.rules.side_bets.length;
  const byPerson = table.rules.shoe === "real";
  const traits = [
    table.rules.shoe === "blind" && t("blind"),
    variantName(table.rules.variant),
    byPerson && real("byPerson"),
    !table.scoreboard && t("seconds", { seconds: table.betting_ms / 1000 }),
    !byPerson && table.squeeze_ms > 0 && t("squeeze"),
    sideBets > 0 && t("sideBets", { count: sideBets }),
  ];
  return (
    <li class="tile">
      <div class="tile-head">
        <h3>
          <bdi>{tableName(table.name)}</bdi>
        </h3>
        <span class="tile-phase" data-phase={phase}>
          {t.has(phase) ? t(phase) : phase}
        </span>
      </div>
      <p class="tile-traits">{traits.filter(Boolean).join(" · ")}</p>
      <div class="tile-road">
        <CompactRoads results={table.results} />
        {!table.results.length && <p>{t(phase === "waiting" && !byPerson ? "firstToSit" : "noRounds")}</p>}
      </div>
      <p class="tile-facts">
        <span>
          {table.scoreboard
            ? real("scoreboard")
            : t("limits", { least: chips(table.min_bet), most: chips(table.max_bet) })}
        </span>
        <span class="tile-seated">{table.seated ? t("seated", { count: table.seated }) : t("nobody")}</span>
      </p>
      <div class="tile-actions">
        <a
          class={open ? "button button-primary tile-enter" : "button tile-enter"}
          href={path}
          aria-label={t("at", { action, table: tableName(table.name) })}
        >
          {action}
        </a>
        <a
          class="button tile-screen"
          href={`${path}/screen`}
          aria-label={t("at", { action: t("screen"), table: tableName(table.name) })}
        >
          {t("screen")}
        </a>
      </div>
    </li>
  );
}
