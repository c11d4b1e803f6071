import { type PageProps, streamToken } from "../../address";
import { t } from "../../locales/en/screen";
import { type TableStore, useTable } from "../../state/store";
import { Shell } from "../../ui/Shell";
import { Empty } from "../../ui/States";
import { useWakeLock } from "../../visibility";
import { Connecting, Screen } from "./ScreenPage";

/** `useStream` returns the store of the table that this page's link watches. */
export function useStream(id: string): TableStore {
  return useTable(id, { stream: streamToken() });
}

export function StreamEnded() {
  return (
    <Shell title={t("stream")}>
      <Empty>{t("streamEnded")}</Empty>
    </Shell>
  );
}

/** `StreamPage` is the big screen without the way in. */
export default function StreamPage({ params }: PageProps<"id">) {
  const store = useStream(params.id);
  const table = store.shown.value;
  useWakeLock();
  if (store.connection.value === "missing") return <StreamEnded />;
  return table ? <Screen store={store} table={table} /> : <Connecting store={store} />;
}
