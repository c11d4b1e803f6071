import { useEffect, useMemo } from "preact/hooks";
import { address, navigate, type PageProps, query, showKey } from "../../address";
import { t as common } from "../../locales/en/common";
import { t } from "../../locales/en/dealer";
import { api } from "../../net/api";
import { useAnswer } from "../../net/useAnswer";
import type { DealersTable } from "../../protocol/dealer";
import { useTable } from "../../state/store";
import { Problem, useTask } from "../../ui/forms/Task";
import { Shell } from "../../ui/Shell";
import { Empty, Failed, Loaded, Loading } from "../../ui/States";
import { PadView } from "./PadView";
import { Pad } from "./pad";

const isShutOut = (status?: number) => status === 401 || status === 403;

/** `recheck` asks again whether this device may deal, and for the table's key. */
function Connected({ id, recheck }: { id: string; recheck: () => void }) {
  const store = useTable(id, { watch: true });
  const pad = useMemo(() => new Pad(id, store.received), [id, store]);
  const [table, connection] = [store.received.value, store.connection.value];
  const inDoubt = connection === "missing" || isShutOut(pad.problem.value?.status);
  useEffect(() => () => pad.close(), [pad]);
  useEffect(() => {
    if (inDoubt) recheck();
  }, [inDoubt, recheck]);
  if (table?.rules.shoe === "real") return <PadView pad={pad} store={store} table={table} />;
  if (!table && connection !== "lost") return <Loading />;
  return (
    <Shell title={t("title")}>
      {table ? (
        <Empty>{t("not_real")}</Empty>
      ) : (
        <Failed message={common("unreachable")} retry={() => store.reconnect()} />
      )}
    </Shell>
  );
}

export default function DealerPage({ params: { id } }: PageProps<"id">) {
  const link = address.value.hash.slice(1);
  const access = useAnswer<DealersTable>(link ? null : `/api/dealer/tables/${encodeURIComponent(id)}`);
  const entering = useTask();
  const key = access.data?.key;

  // A dealer who opens their spent link again is still let in, by their cookie.
  useEffect(() => {
    if (!link) return;
    const entered = entering.run(() => api("/api/roles/session", "POST", { token: link }));
    entered.then(() => navigate(`/tables/${encodeURIComponent(id)}/deal`, { replace: true }));
  }, [link]);
  useEffect(() => {
    if (key) showKey(key);
  }, [key]);

  if (isShutOut(access.failure?.status)) {
    return (
      <Shell title={t("title")}>
        <section class="panel">
          <Problem problem={entering.problem} />
          <p>{t("shut")}</p>
        </section>
      </Shell>
    );
  }
  if (access.data && (!key || key === query("key")))
    return <Connected key={key} id={id} recheck={access.reload} />;
  return (
    <Shell title={t("title")}>
      <Loaded answer={access}>{() => <Loading />}</Loaded>
    </Shell>
  );
}
