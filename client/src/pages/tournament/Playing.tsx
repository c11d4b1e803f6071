import { withKey } from "../../address";
import { chips } from "../../i18n/format";
import { t } from "../../locales/en/tournament";
import type { TableProgress, TournamentUpdate } from "../../protocol/tournaments";
import { OwnPlace } from "../../ui/Podium";
import { Loaded } from "../../ui/States";
import { pathOf, tablePathOf } from "./paths";
import { TableTile } from "./TableTile";
import { usePages } from "./usePages";
import { dotted, handName, stageName } from "./wording";

const TABLES_A_PAGE = 12;
const PLACES_A_TABLE = 9;

/** `Playing` is for whoever has no table just now: they wait for the others, are out, or only watch. */
export function Playing({ update: { tournament, progress, you } }: { update: TournamentUpdate }) {
  const { id, stage, stages } = tournament;
  const version = JSON.stringify(progress);
  const tables = usePages<TableProgress>(
    `/api${pathOf(id, "/tables")}?stage=${stage}`,
    TABLES_A_PAGE,
    version,
  );
  return (
    <>
      {you?.out && (
        <OwnPlace rank={you.rank} of={tournament.entrants}>
          {t("outWatchOn")}
        </OwnPlace>
      )}
      {you && !you.out && (
        <p class="tournament-news" role="status">
          <strong>{t("youGoOn")}</strong> {t("waitForTables", { chips: chips(you.chips) })}
        </p>
      )}
      {!you && <p class="soft">{t("entryClosed")}</p>}
      {progress && (
        <h2>
          {dotted(
            stageName(stage, stages.length),
            progress.tables > 1 ? t("tablesDone", { ...progress }) : handName(progress),
          )}
        </h2>
      )}
      <Loaded answer={tables.answer}>
        {({ items }) => (
          <ul class="heats">
            {items.map((table) => (
              <TableTile
                key={table.id}
                table={table}
                places={PLACES_A_TABLE}
                cut={stage < stages.length}
                you={you?.player.id}
              >
                {!table.finished && (
                  <a class="button" href={withKey(tablePathOf(table.id))}>
                    {t("watchTable", { number: table.number })}
                  </a>
                )}
              </TableTile>
            ))}
          </ul>
        )}
      </Loaded>
      {tables.buttons}
    </>
  );
}
