/** This file is the entry of the one-file verifier, which `vite.verifier.config.ts` builds. */
import { render } from "preact";
import { useEffect } from "preact/hooks";
import AuditWorker from "../../fairness/verifier/audit.worker?worker&inline";
import { languageTag } from "../../i18n/language";
import { loadText } from "../../i18n/text";
import { surviveTranslation } from "../../i18n/translation";
import { t } from "../../locales/en/audit";
import { ignoreSecondTaps } from "../../ui/doubleTap";
import { LanguageSwitch } from "../../ui/Shell";
import { FileAudit } from "./FileAudit";
import "../../styles/base.css";

function Verifier() {
  const [title, tag] = [t("verifierTitle"), languageTag()];
  useEffect(() => {
    document.title = title;
    document.documentElement.lang = tag;
  }, [title, tag]);
  return (
    <div class="shell">
      <header class="shell-rail">
        <span class="shell-brand">{t("fileTitle")}</span>
        <LanguageSwitch />
      </header>
      <main class="shell-page shell-wide">
        <h1>{title}</h1>
        <div class="audit">
          <FileAudit lead={t("verifierLead")} AuditWorker={AuditWorker} storage={null} />
        </div>
      </main>
    </div>
  );
}

surviveTranslation();
ignoreSecondTaps();
void loadText().then(() => render(<Verifier />, document.getElementById("app") as HTMLElement));
