import { t } from "../../locales/en/club";
import { t as common } from "../../locales/en/common";
import type { Club } from "../../protocol/club";
import { remembered } from "../../remembered";
import "./club.css";

const closed = remembered("announcementClosed", 0);

/** `Announcement` shows the host's line until it is taken down, or closed on this device. */
export function Announcement({ club, stays = false }: { club?: Club; stays?: boolean }) {
  if (!club?.announcement || (!stays && closed.value === club.announced_at)) return null;
  const close = () => {
    closed.value = club.announced_at;
  };
  return (
    <p class="announcement">
      <span>
        <b>{t("announcement")}</b> <bdi>{club.announcement}</bdi>
      </span>
      {!stays && (
        <button type="button" aria-label={common("close")} onClick={close}>
          ✕
        </button>
      )}
    </p>
  );
}
