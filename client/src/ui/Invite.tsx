import { withKey } from "../address";
import { t } from "../locales/en/invite";
import { useAnswer } from "../net/useAnswer";
import type { Invite as Invitation } from "../protocol/api";
import { Copyable } from "./Copyable";
import { Qr } from "./Qr";
import { Loaded } from "./States";
import "./Invite.css";

/** `Invite` shows every way into the table `id`, for the inside of a dialog. */
export function Invite({ id }: { id: string }) {
  const table = `/tables/${encodeURIComponent(id)}`;
  return (
    <Loaded answer={useAnswer<Invitation>(`/api${table}/invite`)}>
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
          <a href={withKey(`${table}/screen`)} target="_blank" rel="noopener">
            {t("screen")}
          </a>
        </div>
      )}
    </Loaded>
  );
}
