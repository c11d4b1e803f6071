import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { address, withKey } from "../address";
import { LANGUAGES, language } from "../i18n/language";
import { t as club } from "../locales/en/club";
import { t } from "../locales/en/common";
import { askVisitor, visitor } from "../state/visitor";
import "./Button.css";
import { Announcement } from "./club/Announcement";
import { RecoveryNotice } from "./club/RecoveryNotice";
import "./Shell.css";

const online = signal(navigator.onLine);
for (const change of ["online", "offline"]) {
  addEventListener(change, () => {
    online.value = navigator.onLine;
  });
}

const NAVIGATION = [
  ["/", "lobby"],
  ["/learn", "learn"],
  ["/history", "history"],
  ["/audit", "audit"],
  ["/account", "account"],
] as const;

const clubName = () => visitor.value?.club.name || t("brand");

export function useTitle(title: string): void {
  const brand = clubName();
  useEffect(() => {
    document.title = title === t("brand") ? brand : `${title} · ${brand}`;
  }, [title, brand]);
}

/** `LanguageSwitch` lists each language by its own name. */
export function LanguageSwitch() {
  return (
    <select
      class="button button-quiet language-switch"
      aria-label={t("language")}
      value={language.value}
      onChange={(event) => {
        language.value = event.currentTarget.value;
      }}
    >
      {LANGUAGES.map(({ folder, name, tag }) => (
        <option key={folder} value={folder} lang={tag}>
          {name}
        </option>
      ))}
    </select>
  );
}

interface Props {
  title: string;
  /** `heading` is false for a page that draws its own `h1`. */
  heading?: boolean;
  wide?: boolean;
  children: ComponentChildren;
}

/** `Shell` is the frame of every page but the table and the big screen. */
export function Shell({ title, heading = true, wide = false, children }: Props) {
  useTitle(title);
  useEffect(askVisitor, [address.value.href]);
  const section = `/${address.value.pathname.split("/")[1]}`;
  return (
    <div class="shell">
      <header class="shell-rail">
        <a class="shell-brand" href="/">
          <bdi>{clubName()}</bdi>
        </a>
        <nav aria-label={t("site")}>
          {NAVIGATION.map(([path, name]) => (
            <a key={path} href={path} aria-current={path === section ? "page" : undefined}>
              {t(name)}
            </a>
          ))}
        </nav>
        <LanguageSwitch />
      </header>
      <main class={wide ? "shell-page shell-wide" : "shell-page"}>
        {!online.value && (
          <p class="shell-offline" role="alert">
            {t("offline")}
          </p>
        )}
        {section === "/" && <Announcement club={visitor.value?.club} />}
        {heading && <h1>{title}</h1>}
        {children}
      </main>
      <footer class="shell-foot">
        <span>{t("playMoney")}</span>
        <a href={withKey("/log")}>{t("hostLog")}</a>
        <a href="/console">{t("hostConsole")}</a>
        {visitor.value?.role === "moderator" && <a href="/moderate">{club("moderate")}</a>}
      </footer>
      <RecoveryNotice />
    </div>
  );
}
