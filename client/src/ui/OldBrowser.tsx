import { address } from "../address";
import { t } from "../locales/en/common";

const FOR_TELEVISIONS = /^\/(tables\/[^/]+\/screen|streams\/.+)?$/;

/**
 * `OldBrowser` warns a browser that can show only the lobby, the big screen and streams. `index.html` speaks to a
 * still older one.
 */
export function OldBrowser() {
  if (CSS.supports("container-type", "size") || FOR_TELEVISIONS.test(address.value.pathname)) return null;
  return (
    <p class="old-browser" role="alert">
      {t("oldBrowser")} <a href="/">{t("toLobby")}</a>
    </p>
  );
}
