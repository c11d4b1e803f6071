import { chips } from "../../i18n/format";
import { tableName, variantName } from "../../i18n/wording";
import { t as real } from "../../locales/en/realCards";
import { t } from "../../locales/en/table";
import { SoundSwitch } from "../../sound/SoundSwitch";
import { Icon } from "../../ui/Icon";
import type { AtTable } from "./seat";
import "./Rail.css";

/** `Rail` shows the top of the table. `unread` is null where the chat is always in view. */
export function Rail({ seat, table, unread }: AtTable & { unread: number | null }) {
  return (
    <header class="rail">
      <a class="rail-button" href="/" aria-label={t("allTables")}>
        <Icon name="back" />
      </a>
      <div class="rail-title">
        <h1>{tableName(table.name)}</h1>
        <p>
          {table.number && `${t("round", { number: table.number })} · `}
          {table.scoreboard
            ? real("scoreboard")
            : t("limits", { min: chips(table.min_bet), max: chips(table.max_bet) })}{" "}
          · {variantName(table.rules.variant)}
        </p>
      </div>
      <button type="button" class="rail-button" onClick={() => seat.show("invite")}>
        <Icon name="invite" />
        <span class="rail-label">{t("invite")}</span>
      </button>
      {unread === null ? (
        <SoundSwitch />
      ) : (
        <button
          type="button"
          class="rail-button"
          aria-label={unread ? `${t("chat")}, ${t("unread", { count: unread })}` : t("chat")}
          data-unread={unread || undefined}
          onClick={() => seat.show("chat")}
        >
          <Icon name="chat" />
        </button>
      )}
      <button type="button" class="rail-button" aria-label={t("menu")} onClick={() => seat.show("menu")}>
        <Icon name="menu" />
      </button>
    </header>
  );
}
