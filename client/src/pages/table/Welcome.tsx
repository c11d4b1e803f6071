import { t } from "../../locales/en/table";
import { api, isSignedIn } from "../../net/api";
import { NameForm } from "./NameForm";
import type { AtTable } from "./seat";
import "./Welcome.css";

/** `Welcome` shows a watcher's dock: the way to sit down, or why there is none. */
export function Welcome({ seat, table }: AtTable) {
  const sit = async (name: string) => {
    // Another tab may have sat down since this form was drawn, and a new guest would replace that player.
    if (!(await isSignedIn())) {
      await api("/api/guests", "POST", { name });
      if (!(await isSignedIn())) throw new Error(t("noCookies"));
    }
    seat.store.reconnect();
  };
  const shut = table.barred ?? (table.status === "closed" ? "closed" : null);
  return (
    <div class="dock dock-welcome">
      {shut ? (
        <p role="status">{t(shut)}</p>
      ) : (
        <>
          <NameForm action={t("sitDown")} submit={sit} />
          <p class="soft">
            {t("youAreWatching")} <a href="/account">{t("haveAccount")}</a>
          </p>
        </>
      )}
    </div>
  );
}
