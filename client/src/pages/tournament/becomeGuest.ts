import { t } from "../../locales/en/table";
import { api, isSignedIn } from "../../net/api";

export async function becomeGuest(name: string): Promise<void> {
  // Another tab may have sat down since the form was drawn, and a new guest would replace that player.
  if (await isSignedIn()) return;
  await api("/api/guests", "POST", { name });
  if (!(await isSignedIn())) throw new Error(t("noCookies"));
}
