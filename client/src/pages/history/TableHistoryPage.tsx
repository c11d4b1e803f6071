import type { PageProps } from "../../address";
import { dateTime } from "../../i18n/format";
import { tableName } from "../../i18n/wording";
import { t } from "../../locales/en/history";
import { useAnswer } from "../../net/useAnswer";
import type { RoundRecord, ShoeRecord, TableInfo } from "../../protocol/api";
import { Shell } from "../../ui/Shell";
import { Loaded } from "../../ui/States";
import { isTournamentTable } from "../tournament/paths";
import { auditLink, shoeReplayLink, tableLink } from "./links";
import { Paged } from "./Paged";
import { RoundRow } from "./RoundRow";
import "./history.css";

const SHOES_A_PAGE = 4;
const ROUNDS_A_PAGE = 25;

function ending({ ended }: ShoeRecord, { id, rules }: TableInfo): string {
  // These shoes are closed in the ordinary course of play, by the dealer or after the last hand.
  if (ended === "closed" && (rules.shoe === "real" || isTournamentTable(id))) return t("ended");
  const key = `ended_${ended}`;
  return ended === null ? t("live") : t.has(key) ? t(key as "ended_idle") : t("endedEarly");
}

function ShoeRow({ shoe, table }: { shoe: ShoeRecord; table: TableInfo }) {
  const name = t("shoe", { number: shoe.number });
  return (
    <div class="panel">
      <h3>{name}</h3>
      <div class="shoe-list-links">
        {shoe.rounds > 0 && (
          <a class="button" href={shoeReplayLink(shoe.id)} aria-label={`${t("replay")}: ${name}`}>
            {t("replay")}
          </a>
        )}
        {shoe.ended !== null && (
          <a class="button button-primary" href={auditLink(shoe.id)} aria-label={`${t("audit")}: ${name}`}>
            {t("audit")}
          </a>
        )}
      </div>
      <p class="soft">
        <span class={shoe.ended === null ? "good" : ""}>{ending(shoe, table)}</span> ·{" "}
        {t("roundCount", { count: shoe.rounds })}
        <br />
        {dateTime(shoe.started_at)}
      </p>
    </div>
  );
}

export default function TableHistoryPage({ params }: PageProps<"id">) {
  const path = `/api/tables/${encodeURIComponent(params.id)}`;
  const table = useAnswer<TableInfo>(path);
  const title = table.data ? t("tableHistory", { table: tableName(table.data.name) }) : t("history");
  return (
    <Shell title={title} heading={false} wide>
      <div class="history-head">
        <h1>{title}</h1>
        {table.data && (
          <a class="button" href={tableLink(params.id)}>
            {t("toTable")}
          </a>
        )}
      </div>
      <Loaded answer={table}>
        {(info) => (
          <div class="history-columns">
            <section aria-labelledby="shoes">
              <h2 id="shoes">{t("shoes")}</h2>
              <Paged<ShoeRecord>
                path={`${path}/shoes`}
                limit={SHOES_A_PAGE}
                class="shoe-list"
                empty={t("noShoes")}
                more={t("olderShoes")}
              >
                {(shoe) => <ShoeRow shoe={shoe} table={info} />}
              </Paged>
            </section>
            <section aria-labelledby="rounds">
              <h2 id="rounds">{t("rounds")}</h2>
              <Paged<RoundRecord>
                path={`${path}/rounds`}
                limit={ROUNDS_A_PAGE}
                class="round-list"
                empty={t("noRounds")}
                more={t("olderRounds")}
              >
                {(round) => <RoundRow round={round} />}
              </Paged>
            </section>
          </div>
        )}
      </Loaded>
    </Shell>
  );
}
