import { useEffect, useState } from "preact/hooks";
import { tableName } from "../../i18n/wording";
import { t } from "../../locales/en/lobby";
import { useAnswer } from "../../net/useAnswer";
import { forgetTable, type PrivateTable, privateTables } from "../../privateTables";
import type { TableInfo } from "../../protocol/api";
import { Button } from "../../ui/Button";
import { isTournamentTable } from "../tournament/paths";

function Row({ table, forget }: { table: PrivateTable; forget: () => void }) {
  const path = `/tables/${encodeURIComponent(table.id)}?key=${encodeURIComponent(table.key)}`;
  const { data, failure } = useAnswer<TableInfo>(`/api${path}`);
  const stale = failure?.code === "not_found";
  // A tournament's table never opens again.
  const ended = data?.status === "closed" && isTournamentTable(table.id);
  useEffect(() => {
    if (ended) forget();
  }, [ended]);
  const name = data ? tableName(data.name) : table.id;
  const state = data && (data.status === "open" ? t("seated", { count: data.seated }) : t(data.status));
  return (
    <li class="panel">
      <div>
        <h3>
          <bdi>{name}</bdi>
        </h3>
        <p class="soft">{stale ? t("linkChanged") : state}</p>
      </div>
      {!stale && (
        <a
          class="button button-primary"
          href={path}
          aria-label={t("at", { action: t("goBack"), table: name })}
        >
          {t("goBack")}
        </a>
      )}
      <Button aria-label={t("at", { action: t("forget"), table: name })} onClick={forget}>
        {t("forget")}
      </Button>
    </li>
  );
}

/**
 * `PrivateTables` shows the way back to the private tables that this browser has opened. `listed` are those
 * that the lobby leads to already.
 */
export function PrivateTables({ listed }: { listed: { id: string }[] }) {
  const [known, setKnown] = useState(privateTables);
  const tables = known.filter((table) => !listed.some(({ id }) => id === table.id));
  const forget = (table: PrivateTable) => {
    forgetTable(table);
    setKnown(privateTables());
  };
  if (!tables.length) return null;
  return (
    <section class="lobby-private">
      <h2>{t("yourPrivateTables")}</h2>
      <ul class="lobby-tables">
        {tables.map((table) => (
          <Row key={table.id} table={table} forget={() => forget(table)} />
        ))}
      </ul>
    </section>
  );
}
