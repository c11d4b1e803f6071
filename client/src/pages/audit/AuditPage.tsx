import { useMemo } from "preact/hooks";
import AuditWorker from "../../fairness/verifier/audit.worker?worker";
import { browserStore, WitnessStorage } from "../../fairness/witness/storage";
import { t } from "../../locales/en/audit";
import { Shell } from "../../ui/Shell";
import { Downloads } from "./Downloads";
import { FileAudit } from "./FileAudit";

export default function AuditPage() {
  const storage = useMemo(() => new WitnessStorage(browserStore()), []);
  return (
    <Shell title={t("fileTitle")} wide>
      <div class="audit">
        <FileAudit lead={t("whereFiles")} AuditWorker={AuditWorker} storage={storage}>
          <Downloads />
        </FileAudit>
      </div>
    </Shell>
  );
}
