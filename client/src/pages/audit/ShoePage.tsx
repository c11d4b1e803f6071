import { useEffect, useMemo, useState } from "preact/hooks";
import type { PageProps } from "../../address";
import { withKey } from "../../address";
import { saveEvidence } from "../../fairness/evidence";
import { MAX_UNASKED_BYTES } from "../../fairness/limits";
import { type Proof, proofOf } from "../../fairness/proof";
import type { ShoeRecord } from "../../fairness/shoeRecord";
import { TOO_LARGE } from "../../fairness/verifier/runAudit";
import { auditServed, downloadAudit } from "../../fairness/verifier/served";
import { browserStore, WitnessStorage } from "../../fairness/witness/storage";
import { dateTime } from "../../i18n/format";
import { tableName } from "../../i18n/wording";
import { t } from "../../locales/en/audit";
import { t as witnessText } from "../../locales/en/witness";
import { useAnswer } from "../../net/useAnswer";
import type { ShoeDetail } from "../../protocol/api";
import { Button } from "../../ui/Button";
import { Shell } from "../../ui/Shell";
import { Loaded } from "../../ui/States";
import { Findings } from "../../ui/witness/Findings";
import { megabytes } from "../../ui/witness/megabytes";
import { ProofCounts } from "../../ui/witness/RoundProof";
import { AuditView } from "./AuditView";
import { Downloads } from "./Downloads";
import { HowItWorks } from "./HowItWorks";
import { findingSentence } from "./sentences";
import type { Job } from "./useAudit";
import { Verdict } from "./Verdict";

const LIVE_POLL_MS = 4000;

export default function ShoePage({ params: { id } }: PageProps<"id">) {
  const storage = useMemo(() => new WitnessStorage(browserStore()), []);
  const path = `/shoes/${encodeURIComponent(id)}`;
  const answer = useAnswer<ShoeDetail>(`/api${path}`);
  const { data, reload } = answer;
  const live = data?.ended === null;
  useEffect(() => {
    if (!live) return;
    const timer = setInterval(() => document.hidden || reload(), LIVE_POLL_MS);
    return () => clearInterval(timer);
  }, [live, reload]);
  const shoeRecord = storage.read(id);
  return (
    <Shell title={data ? t("shoeTitle", { number: data.number }) : t("shoeLoading")} wide>
      <div class="audit">
        {data && (
          <p class="audit-links soft">
            <a href={withKey(`/tables/${encodeURIComponent(data.table)}`)}>{tableName(data.table_name)}</a>
            <span>{dateTime(data.started_at)}</span>
            <a href={withKey(`/tables/${encodeURIComponent(data.table)}/history`)}>{t("history")}</a>
            {data.rounds > 0 && <a href={withKey(`${path}/replay`)}>{t("replay")}</a>}
          </p>
        )}
        {shoeRecord && (live || answer.failure) && <FoundSoFar shoeRecord={shoeRecord} />}
        <Loaded answer={answer}>
          {(shoe) =>
            live ? (
              <>
                <Live shoe={shoe} shoeRecord={shoeRecord} />
                {shoe.rules.shoe === "blind" && <ProofCounts proofs={proofsSoFar(shoe, shoeRecord)} />}
                <HowItWorks kind={shoe.rules.shoe} />
              </>
            ) : (
              <Ended id={id} shoe={shoe} storage={storage} />
            )
          }
        </Loaded>
      </div>
    </Shell>
  );
}

/** A shoe that has failed a check has proved nothing. */
function proofsSoFar({ results }: ShoeDetail, shoeRecord: ShoeRecord | null): Proof[] {
  if (shoeRecord?.failures.length) return [];
  return results.map((_, place) => (shoeRecord ? proofOf(shoeRecord, place + 1) : { kind: "watched" }));
}

/** `FoundSoFar` shows what the witness holds against a shoe that has no file to audit. */
function FoundSoFar({ shoeRecord }: { shoeRecord: ShoeRecord }) {
  const { shoe, failures, cautions } = shoeRecord;
  const findings = [...failures, ...cautions];
  if (findings.length === 0) return null;
  const failed = failures.length > 0;
  return (
    <Verdict kind={failed ? "bad" : "doubt"} title={failed ? witnessText("alarmTitle") : t("warnings")}>
      <Findings findings={findings} most={findings.length} sentence={findingSentence} />
      <Button kind="primary" onClick={() => saveEvidence({ shoe, findings, shoeRecord, file: null })}>
        {witnessText("saveEvidence")}
      </Button>
    </Verdict>
  );
}

function Live({ shoe, shoeRecord }: { shoe: ShoeDetail; shoeRecord: ShoeRecord | null }) {
  const seen = Object.keys(shoeRecord?.rounds ?? {}).length;
  return (
    <Verdict kind="plain" title={t("live")}>
      <p>{t(shoe.rules.shoe === "real" ? "realLiveWhy" : "liveWhy")}</p>
      <p>
        <b>{t("liveRounds", { count: shoe.rounds })}</b> {seen > 0 && t("liveSeen", { count: seen })}
      </p>
      {shoe.commitment && (
        <p class="soft audit-small">
          {t("commitment")}
          <br />
          <code>{shoe.commitment}</code>
        </p>
      )}
      <a class="button button-primary" href={withKey(`/tables/${encodeURIComponent(shoe.table)}`)}>
        {t("toTable")}
      </a>
    </Verdict>
  );
}

function Ended({
  id,
  shoe: { audit_bytes: bytes, rules },
  storage,
}: {
  id: string;
  shoe: ShoeDetail;
  storage: WitnessStorage;
}) {
  const [attempt, setAttempt] = useState((bytes ?? 0) > MAX_UNASKED_BYTES ? 0 : 1);
  const again = () => setAttempt(attempt + 1);
  const job = useMemo((): Job | null => {
    if (attempt === 0) return null;
    return async (watching) => {
      const file = await downloadAudit(id, { ...watching, expectedBytes: bytes });
      return { file, outcome: file ? await auditServed(id, file, storage.read(id), watching) : TOO_LARGE };
    };
  }, [id, bytes, storage, attempt]);
  if (job === null) {
    return (
      <Verdict kind="plain" title={t("shoeLoading")}>
        <p>{t("large", { size: megabytes(bytes ?? 0) })}</p>
        <Button kind="primary" onClick={again}>
          {t("start")}
        </Button>
      </Verdict>
    );
  }
  const roundAddress = (round: string) => withKey(`/rounds/${encodeURIComponent(round)}`);
  return (
    <AuditView job={job} retry={again} storage={storage} roundAddress={roundAddress}>
      <Downloads shoe={id} real={rules.shoe === "real"} />
    </AuditView>
  );
}
