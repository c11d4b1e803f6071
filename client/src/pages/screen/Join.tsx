import { useEffect } from "preact/hooks";
import { t as real } from "../../locales/en/realCards";
import { t } from "../../locales/en/screen";
import { useAnswer } from "../../net/useAnswer";
import type { Invite } from "../../protocol/api";
import type { TableStore } from "../../state/store";
import { Qr } from "../../ui/Qr";

/**
 * `Join` shows the QR code and the short link. A restart may have changed the address, so each snapshot asks
 * again.
 */
export function Join({ store }: { store: TableStore }) {
  const { data, reload } = useAnswer<Invite>(`/api/tables/${encodeURIComponent(store.id)}/invite`);
  useEffect(() => store.subscribe(({ type }) => type === "snapshot" && reload()), [store, reload]);

  // A browser tries HTTPS by itself, but for an address with a port it assumes HTTP.
  const [host, path] =
    data?.short_url.replace(/^http:\/\/|^https:\/\/(?!.*:\d)/, "").split(/(?=\/j\/)/) ?? [];
  return (
    <section class="join">
      <h2>{store.received.value?.scoreboard ? real("follow") : t("scan")}</h2>
      {data && <Qr link={data} />}
      <p class="join-link">
        <span>{host}</span>
        <span>{path}</span>
      </p>
      {data?.local_only && (
        <p class="join-local">
          {t("localOnly")} <code>--host 0.0.0.0</code>
        </p>
      )}
    </section>
  );
}
