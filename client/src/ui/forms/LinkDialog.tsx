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
      {link && <MadeLink link={link} warning={warning} />}
    </Dialog>
  );
}

type Made = Omit<OneUseLink, "expires_at"> & { expires_at: number | null };

/** `MadeLink` shows a secret link with its QR code. One that does not expire can be used many times. */
export function MadeLink({ link, warning }: { link: Made; warning: string }) {
  return (
    <div class="invite">
      {link.local_only && (
        <p class="invite-local">
          <b>{invite("localOnly")}</b> {invite("openUp")} <code>--host 0.0.0.0</code>
        </p>
      )}
      <Qr link={link} />
      <p class="soft">
        {warning} {link.expires_at && t("linkUntil", { time: dateTime(link.expires_at) })}
      </p>
      <Copyable label={t(link.expires_at ? "link" : "reusableLink")} value={link.url} />
    </div>
  );
}
