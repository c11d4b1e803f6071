import { dateTime } from "../../i18n/format";
import { t } from "../../locales/en/account";
import { t as common } from "../../locales/en/common";
import type { Recovery } from "../../protocol/club";
import { Button } from "../Button";
import "../forms/forms.css";

export function RecoveryText({ recovery, onClose }: { recovery: Recovery; onClose: () => void }) {
  return (
    <div class="form">
      <p>{t("recoveredWhy", { time: dateTime(recovery.made_at) })}</p>
      <p class="soft">{t("recoveredIf")}</p>
      <div class="form-buttons">
        <a class="button" href="/account" onClick={onClose}>
          {common("account")}
        </a>
        <Button kind="primary" onClick={onClose}>
          {t("understood")}
        </Button>
      </div>
    </div>
  );
}
