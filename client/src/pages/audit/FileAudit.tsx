import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { runAudit } from "../../fairness/verifier/runAudit";
import type { WitnessStorage } from "../../fairness/witness/storage";
import { t } from "../../locales/en/audit";
import { Seal } from "../../ui/witness/Seal";
import { AuditView } from "./AuditView";
import { HowItWorks } from "./HowItWorks";
import type { Job } from "./useAudit";

interface Props {
  AuditWorker: new () => Worker;
  storage: WitnessStorage | null;
  /** `lead` is what to say until there is a file. */
  lead: string;
  children?: ComponentChildren;
}

/** A file dropped anywhere on the page counts, since a browser would otherwise leave to show it. */
function useDrop(take: (file: File) => void): boolean {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const hear = (event: DragEvent) => {
      event.preventDefault();
      setOver(event.type === "dragover");
      const file = event.type === "drop" && event.dataTransfer?.files[0];
      if (file) take(file);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, hear, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [take]);
  return over;
}

/** `FileAudit` takes a file that someone brings, and audits it. */
export function FileAudit({ AuditWorker, storage, lead, children }: Props) {
  const [file, setFile] = useState<File | null>(null);
  const over = useDrop(setFile);
  const job = useMemo((): Job | null => {
    if (file === null) return null;
    const request = { shoe: null, shoeRecords: storage?.all() ?? [] };
    return async (watching) => ({ file, outcome: await runAudit(AuditWorker, file, request, watching) });
  }, [file, storage, AuditWorker]);
  return (
    <>
      {!file && (
        <p class="audit-lead">
          {t("fileLead")} {lead}
        </p>
      )}
      <label class={file ? "audit-drop audit-drop-used" : "audit-drop"} data-over={over || undefined}>
        {!file && <Seal kind="plain" />}
        <span>{file ? file.name : t("drop")}</span>
        <span class={file ? "button" : "button button-primary"}>{t(file ? "another" : "choose")}</span>
        <input
          class="spoken"
          type="file"
          onChange={({ currentTarget: input }) => {
            setFile(input.files?.[0] ?? file);
            // Otherwise the same file, once edited, could not be chosen again.
            input.value = "";
          }}
        />
      </label>
      {job ? (
        <AuditView job={job} storage={storage}>
          {children}
        </AuditView>
      ) : (
        <>
          <HowItWorks />
          {children}
        </>
      )}
    </>
  );
}
