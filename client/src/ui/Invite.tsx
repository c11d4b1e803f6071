import { withKey } from "../address";
import { t } from "../locales/en/invite";
import { useAnswer } from "../net/useAnswer";
import type { Invite as Invitation } from "../protocol/api";
import { Copyable } from "./Copyable";
import { Qr } from "./Qr";
import { Loaded } from "./States";
import "./Invite.css";

interface Props {
  id: string;
  to?: "tables" | "tournaments";
  /** `code` is the key, on a page whose address does not hold it. */
  code?: string | null;
}

/** `Invite` shows every way into a table or a tournament, for the inside of a dialog. */
export function Invite({ id, to = "tables", code }: Props) {
  const under = (page: string) => `/${to}/${encodeURIComponent(id)}/${page}${code ? `?key=${code}` : ""}`;
  return (
    <Loaded answer={useAnswer<Invitation>(`/api${under("invite")}`)}>
      {(invite) => (
        <div class="invite">
          {invite.local_only && (
            <p class="invite-local">
              <b>{t("localOnly")}</b> {t("openUp")} <code>--host 0.0.0.0</code>
            </p>
          )}
          <Qr link={invite} />
          {!invite.local_only && <p class="soft">{t("scan")}</p>}
          <Copyable label={t("link")} value={invite.url} />
          <Copyable label={t("shortLink")} value={invite.short_url} />
          {invite.code && <Copyable label={t("code")} value={invite.code} />}
          <a href={withKey(under("screen"))} target="_blank" rel="noopener">
            {t(to === "tables" ? "screen" : "tournamentScreen")}
          </a>
        </div>
      )}
    </Loaded>
  );
}
