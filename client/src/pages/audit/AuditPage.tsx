import { useMemo } from "preact/hooks";
import AuditWorker from "../../fairness/audit.worker?worker";
import { browserPages, Notebook } from "../../fairness/notebook";
import { t } from "../../locales/audit";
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
