import { auditAddress } from "../../fairness/verifier/served";
import { t } from "../../locales/en/audit";

export function Downloads({ shoe, real }: { shoe?: string; real?: boolean }) {
  const fileName = shoe ? `shoe-${shoe}.json` : "shoe.json";
  return (
    <section class="panel">
      <h2>{t("yourself")}</h2>
      <p class="audit-links">
        {shoe && (
          <a class="button" href={auditAddress(shoe)} download={fileName}>
            {t("downloadFile")}
          </a>
        )}
        <a class="button" href="/verifier.html" download="baccarat-verifier.html">
          {t("downloadVerifier")}
        </a>
      </p>
      <p class="soft audit-small">{t("verifierWhy")}</p>
      <p class="soft audit-small">
        {t("commandLine")}{" "}
        <code>
          baccarat audit {fileName}
          {real && " --allow-real"}
        </code>
      </p>
    </section>
  );
}
