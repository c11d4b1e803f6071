import type { Signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { withKey } from "../../address";
import { t as common } from "../../locales/en/common";
import { t as company } from "../../locales/en/company";
import { t } from "../../locales/en/table";
import { api } from "../../net/api";
import { soundOn } from "../../sound/useSounds";
import { Avatar } from "../../ui/Avatar";
import { Button } from "../../ui/Button";
import { LanguageSwitch } from "../../ui/Shell";
import { NameForm } from "./NameForm";
import { type AtTable, tablePath, wantsShortcuts, wantsSqueeze } from "./seat";
import "./Menu.css";

function Switch({ label, setting }: { label: string; setting: Signal<boolean> }) {
  const flip = () => {
    setting.value = !setting.value;
  };
  return (
    <label class="menu-switch">
      {label}
      <input type="checkbox" checked={setting.value} onChange={flip} />
    </label>
  );
}

export function Menu({ seat, table }: AtTable) {
  const links = [
    [withKey(tablePath(table, "rules")), t("rulesSheet")],
    ["/learn", t("learn")],
    [withKey(tablePath(table, "history")), t("tableHistory")],
    ["/history", common("history")],
    ["/statistics", company("statistics")],
    [withKey(tablePath(table, "screen")), t("bigScreen")],
    ["/account", common("account")],
    [withKey("/log"), common("hostLog")],
    ["/", t("allTables")],
  ];
  return (
    <div class="menu">
      {table.you && (
        <div class="menu-you menu-own">
          <h3>
            <Avatar person={table.you.player} /> <bdi>{table.you.player.name}</bdi>{" "}
            <small class="soft">#{table.you.player.tag}</small>
          </h3>
          <Button onClick={() => seat.show("rename")}>{t("rename")}</Button>
          <Button onClick={() => seat.show("colour")}>{t("colour")}</Button>
          <Button onClick={() => seat.show("leave")}>{t("leave")}</Button>
        </div>
      )}
      {table.you?.muted && <p class="bad">{t("muted")}</p>}
      <div class="menu-places">
        <button type="button" onClick={() => seat.show("pays")}>
          {t("paysAndEdges")}
        </button>
        <button type="button" onClick={() => seat.show("roads")}>
          {t("roads")}
        </button>
        <button type="button" onClick={() => seat.show("people")}>
          {t("standings")}
        </button>
        <button type="button" onClick={() => seat.show("shoe")}>
          {t(table.you && !table.tournament && table.rules.shoe !== "real" ? "askNewShoe" : "shoe")}
        </button>
        {links.map(([href, name]) => (
          <a key={href} href={href}>
            {name}
          </a>
        ))}
      </div>
      <div>
        <Switch label={t("sound")} setting={soundOn} />
        {table.squeeze_ms > 0 && <Switch label={t("squeezeCards")} setting={wantsSqueeze} />}
        <div class="menu-keys">
          <Switch label={t("shortcuts")} setting={wantsShortcuts} />
          <p class="soft">{t("shortcutKeys")}</p>
        </div>
      </div>
      <div class="menu-foot">
        <span class="soft">{common("playMoney")}</span>
        <LanguageSwitch />
      </div>
    </div>
  );
}

export function Rename({ seat, table }: AtTable) {
  const rename = async (name: string) => {
    await api("/api/me", "PATCH", { name });
    seat.store.reconnect();
    seat.show(null);
  };
  return <NameForm initial={table.you?.player.name} action={common("save")} submit={rename} />;
}

export function Leave({ seat }: AtTable) {
  const [problem, setProblem] = useState("");
  const leave = () =>
    api("/api/session", "DELETE").then(
      () => {
        seat.store.reconnect();
        seat.show(null);
      },
      (failure: Error) => setProblem(failure.message),
    );
  return (
    <>
      <p>{t("leaveWhy")}</p>
      {problem && (
        <p class="bad" role="alert">
          {problem}
        </p>
      )}
      <div class="menu-you">
        <a class="button" href="/account">
          {common("account")}
        </a>
        <Button kind="danger" onClick={leave}>
          {t("leave")}
        </Button>
      </div>
    </>
  );
}
