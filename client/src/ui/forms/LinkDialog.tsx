import { useEffect, useState } from "preact/hooks";
import { dateTime } from "../../i18n/format";
import { t } from "../../locales/en/forms";
import { t as invite } from "../../locales/en/invite";
import { api } from "../../net/api";
import type { OneUseLink } from "../../protocol/account";
import { Copyable } from "../Copyable";
import { Dialog } from "../Dialog";
import { Qr } from "../Qr";
import { Loading } from "../States";
import { Problem, useTask } from "./Task";
import "../Invite.css";

interface Props {
  title: string;
  /** `route` is the route that makes the link. */
  route: string;
  warning: string;
  onClose: () => void;
}

/** `LinkDialog` makes a one-use link when it opens, and shows it with its QR code. */
export function LinkDialog({ title, route, warning, onClose }: Props) {
  const [link, setLink] = useState<OneUseLink>();
  const task = useTask();
  useEffect(() => {
    task.run(() => api<OneUseLink>(route, "POST").then(setLink));
  }, [route]);
  return (
    <Dialog title={title} onClose={onClose}>
      <Problem problem={task.problem} />
      {!link && !task.problem && <Loading />}
      {link && (
        <div class="invite">
          {link.local_only && (
            <p class="invite-local">
              <b>{invite("localOnly")}</b> {invite("openUp")} <code>--host 0.0.0.0</code>
            </p>
          )}
          <Qr link={link} />
          <p class="soft">
            {warning} {t("linkUntil", { time: dateTime(link.expires_at) })}
          </p>
          <Copyable label={t("link")} value={link.url} />
        </div>
      )}
    </Dialog>
  );
}
