import { t } from "../../locales/en/table";
import { api, isSignedIn } from "../../net/api";
import type { SignedIn } from "../../protocol/api";
import type { Snapshot } from "../../protocol/socket";
import type { TableStore } from "../../state/store";
import { NameForm } from "./NameForm";
import type { AtTable } from "./seat";
import "./Welcome.css";

function nextSnapshot(store: TableStore): Promise<Snapshot> {
  return new Promise((resolve) => {
    const stop = store.subscribe((message) => {
      if (message.type !== "snapshot") return;
      stop();
      resolve(message);
    });
  });
}

/** `Welcome` shows a watcher's dock: the way to sit down, or why there is none. */
export function Welcome({ seat, table }: AtTable) {
  const sit = async (name: string) => {
    // Another tab may have sat down since this form was drawn, and a new guest would replace that player.
    if (!(await isSignedIn()))
      seat.newGuest.value = (await api<SignedIn>("/api/guests", "POST", { name })).player.id;
    seat.store.reconnect();
    const { you } = await nextSnapshot(seat.store);
    if (!you && !(await isSignedIn())) throw new Error(t("noCookies"));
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
