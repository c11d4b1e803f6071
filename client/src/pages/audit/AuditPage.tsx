import { useMemo } from "preact/hooks";
import AuditWorker from "../../fairness/verifier/audit.worker?worker";
import { browserPages, Notebook } from "../../fairness/witness/storage";
import { t } from "../../locales/en/audit";
import { Shell } from "../../ui/Shell";
import { Downloads } from "./Downloads";
import { FileAudit } from "./FileAudit";

export default function AuditPage() {
  const notebook = useMemo(() => new Notebook(browserPages()), []);
  return (
    <Shell title={t("fileTitle")} wide>
      <div class="audit">
        <FileAudit lead={t("whereFiles")} AuditWorker={AuditWorker} notebook={notebook}>
          <Downloads />
        </FileAudit>
      </div>
    </Shell>
  );
}
