import { t as real } from "../../locales/en/realCards";
import { t } from "../../locales/en/screen";
import { useAnswer } from "../../net/useAnswer";
import type { Invite } from "../../protocol/api";
import { Qr } from "../../ui/Qr";

interface Props {
  path: string;
  version: unknown;
  /** `scoreboard` marks a table that takes no bets. */
  scoreboard?: boolean;
}

/**
 * `Join` shows the QR code and the short link. A restart may have changed the address, so it asks again
 * whenever `version` changes. `path` is a table's or a tournament's.
 */
export function Join({ path, version, scoreboard }: Props) {
  const { data } = useAnswer<Invite>(`/api${path}/invite`, version);

  // A browser tries HTTPS by itself, but for an address with a port it assumes HTTP.
  const [host, rest] =
    data?.short_url.replace(/^http:\/\/|^https:\/\/(?!.*:\d)/, "").split(/(?=\/j\/)/) ?? [];
  return (
    <section class="join">
      <h2>{scoreboard ? real("follow") : t("scan")}</h2>
      {data && <Qr link={data} />}
      <p class="join-link">
        <span>{host}</span>
        <span>{rest}</span>
      </p>
      {data?.local_only && (
        <p class="join-local">
          {t("localOnly")} <code>--host 0.0.0.0</code>
        </p>
      )}
    </section>
  );
}
