import type { ComponentChildren } from "preact";
import { saveEvidence } from "../../fairness/evidence";
import { fingerprint } from "../../fairness/hashes";
import type { Report } from "../../fairness/verifier/audit";
import type { Claims } from "../../fairness/verifier/claims";
import type { WitnessStorage } from "../../fairness/witness/storage";
import { t } from "../../locales/en/audit";
import { t as witnessText } from "../../locales/en/witness";
import { Button } from "../../ui/Button";
import { Failed } from "../../ui/States";
import { Findings } from "../../ui/witness/Findings";
import { ProofCounts } from "../../ui/witness/RoundProof";
import { Seal, type SealKind } from "../../ui/witness/Seal";
import { HowItWorks } from "./HowItWorks";
import { ShoeDrawing } from "./ShoeDrawing";
import { findingSentence, proofSentences, unreadableSentence } from "./sentences";
import { type Job, useAudit } from "./useAudit";
import { Verdict } from "./Verdict";
import "./audit.css";

const MAX_FAILURES_SHOWN = 12;
const UNSEEN = { kind: "watched" } as const;
/** Other kinds of shoe give some checks another meaning. */
const CHECK_NAMES: Record<
  string,
  "blindSeeds" | "blindShuffle" | "blindCards" | "blindPayouts" | "realCards"
> = {
  "blind seeds": "blindSeeds",
  "blind shuffle": "blindShuffle",
  "blind cards": "blindCards",
  "blind payouts": "blindPayouts",
  "real cards": "realCards",
};

interface Setting {
  /** `storage` is null in the one-file verifier, which has witnessed nothing and is not the house's page. */
  storage: WitnessStorage | null;
  /** `roundAddress` gives the address of a round's replay, if that is known to be on this server. */
  roundAddress?: (id: string) => string;
  /** `children` are the downloads, which are shown beside the key. */
  children?: ComponentChildren;
}

/** `AuditView` shows an audit as it runs, and then all that it found. */
export function AuditView({ job, retry, ...setting }: { job: Job; retry?: () => void } & Setting) {
  const state = useAudit(job);
  if (state.kind === "stopped") return <Failed message={t("couldNotRun")} retry={retry} />;
  if (state.kind === "running") {
    const { stage, share } = state.progress;
    return (
      <Verdict kind="plain" title={t(stage)}>
        <progress key={stage} aria-label={t(stage)} {...(share !== null && { value: share })} />
      </Verdict>
    );
  }
  const { outcome, file } = state;
  if (outcome.kind === "report") return <ReportView report={outcome} file={file} {...setting} />;
  return (
    <>
      <Verdict kind="doubt" title={t(outcome.cause === "evidence_only" ? "evidenceOnly" : "unreadable")}>
        <p>{unreadableSentence(outcome)}</p>
      </Verdict>
      {outcome.claims && <Claimed claims={outcome.claims} />}
      {setting.children}
    </>
  );
}

function ReportView({
  report,
  file,
  storage,
  roundAddress,
  children,
}: { report: Report; file: Blob | null } & Setting) {
  const { shoe, failures, witness } = report;
  const proofs = shoe?.kind === "blind" ? (witness?.proofs ?? shoe.rounds.map(() => UNSEEN)) : [];
  return (
    <>
      {failures.length > 0 ? (
        <Failing report={report} file={file} storage={storage} />
      ) : (
        <Passing report={report} />
      )}
      {report.claims && <Claimed claims={report.claims} />}
      {failures.length === 0 && <ProofCounts proofs={proofs} />}
      {failures.length === 0 && <Remarks report={report} />}
      <div class="audit-pair">
        {failures.length > 0 ? (
          <Problems report={report} />
        ) : (
          <Proof report={report} servedByHouse={storage !== null} />
        )}
        <Checks report={report} />
      </div>
      {failures.length > 0 && <Remarks report={report} />}
      <HowItWorks kind={shoe?.kind} />
      <div class="audit-pair">
        {shoe && <Key publicKey={shoe.public_key} known={storage?.keys() ?? []} />}
        {children}
      </div>
      {shoe && <ShoeDrawing report={report} shoe={shoe} roundAddress={roundAddress} />}
    </>
  );
}

function Passing({ report: { shoe, witness, claims } }: { report: Report }) {
  const warned = Boolean(witness?.cautions.length || claims?.count);
  const real = shoe?.kind === "real";
  const seeds = real ? {} : { seeds: shoe?.seeds ?? 0 };
  const figures = { rounds: shoe?.rounds.length ?? 0, bets: shoe?.bets ?? 0, ...seeds };
  return (
    <Verdict
      kind={warned ? "doubt" : real ? "plain" : "good"}
      title={t(real ? "realPass" : warned ? "passWithCaution" : "pass")}
    >
      <p>{t(real ? "realPassWhy" : "passWhy")}</p>
      <ul class="verdict-figures">
        {Object.entries(figures).map(([name, count]) => (
          <li key={name}>
            <b>{count.toLocaleString("en")}</b> {t(name as keyof typeof figures, { count })}
          </li>
        ))}
      </ul>
    </Verdict>
  );
}

function Failing({
  report,
  file,
  storage,
}: { report: Report; file: Blob | null } & Pick<Setting, "storage">) {
  const shoe = report.about ?? "shoe";
  const save = () =>
    saveEvidence({ shoe, findings: report.failures, shoeRecord: storage?.read(shoe) ?? null, file });
  return (
    <Verdict kind="bad" title={t("fail")}>
      <p>{t("failWhy")}</p>
      {!report.claims && (
        <Button kind="primary" onClick={save}>
          {witnessText("saveEvidence")}
        </Button>
      )}
    </Verdict>
  );
}

function Claimed({ claims: { findings, count } }: { claims: Claims }) {
  if (count === 0) return null;
  return (
    <section class="panel" data-claims>
      <h2>{t("claims")}</h2>
      <p class="soft audit-small">{t("claimsWhy")}</p>
      <Findings findings={findings} most={MAX_FAILURES_SHOWN} count={count} sentence={findingSentence} />
    </section>
  );
}

function Remarks({ report: { witness, notes } }: { report: Report }) {
  const remarks = [...(witness?.cautions ?? []), ...notes.map((note) => ({ ...note, field: null }))];
  if (remarks.length === 0) return null;
  return (
    <section class="panel">
      <h2>{t("warnings")}</h2>
      <Findings findings={remarks} most={MAX_FAILURES_SHOWN} sentence={findingSentence} />
    </section>
  );
}

function Problems({ report: { failures, checks } }: { report: Report }) {
  const unlisted = checks.reduce((sum, { count, problems }) => sum + count - problems.length, 0);
  return (
    <section class="panel">
      <h2>{t("problems")}</h2>
      <Findings
        findings={failures}
        most={MAX_FAILURES_SHOWN}
        count={failures.length + unlisted}
        sentence={findingSentence}
      />
    </section>
  );
}

function Proof({ report, servedByHouse }: { report: Report; servedByHouse: boolean }) {
  const sentences = proofSentences(report, servedByHouse);
  return (
    <div class="panel proof">
      {(["proved", "notProved"] as const).map((half) => (
        <section key={half} class={`proof-${half}`}>
          <h2>{t(half)}</h2>
          <ul>
            {sentences[half].map((sentence) => (
              <li key={sentence}>{sentence}</li>
            ))}
          </ul>
        </section>
      ))}
    </div>
  );
}

function Checks({ report: { checks, witness, shoe } }: { report: Report }) {
  const own = { check: "witness" as const, ran: witness !== null, count: witness?.failures.length ?? 0 };
  return (
    <section class="panel">
      <h2>{t("checks")}</h2>
      <ul class="checks">
        {[...checks, own].map(({ check, ran, count }) => {
          const kind: SealKind = count > 0 ? "bad" : ran ? "good" : "plain";
          const skipped = t(check === "witness" ? "notSeen" : "notRun");
          return (
            <li key={check} data-check={check} data-result={kind}>
              <Seal kind={kind} />
              <span>{t(`check_${CHECK_NAMES[`${shoe?.kind} ${check}`] ?? check}`)}</span>
              <span class={{ bad: "bad", good: "spoken", plain: "soft" }[kind]}>
                {count > 0 ? t("failedCount", { count }) : ran ? t("passed") : skipped}
              </span>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

function Key({ publicKey, known }: { publicKey: string; known: string[] }) {
  const standing = known.includes(publicKey) ? "keyKnown" : known.length > 0 ? "keyOther" : null;
  return (
    <section class="panel">
      <h2>{t("key")}</h2>
      <p class="audit-key">
        <code>{fingerprint(publicKey)}</code>
      </p>
      <p class="audit-small">
        {standing && t(standing)} {t("keyCompare")}
      </p>
      <p class="soft audit-small">
        <code>{publicKey}</code>
      </p>
    </section>
  );
}
