import { useEffect } from "preact/hooks";
import { withKey } from "../../address";
import type { ShoeRecord } from "../../fairness/shoeRecord";
import type { LiveWitness, Notice } from "../../fairness/witness/live";
import { t as common } from "../../locales/en/common";
import { t } from "../../locales/en/witness";
import { Button } from "../Button";
import { Dialog } from "../Dialog";
import { Findings, witnessSentence } from "./Findings";
import { megabytes } from "./megabytes";
import { Seal } from "./Seal";
import "./WitnessAlerts.css";

const GOOD_NEWS_MS = 12_000;

export function shoeAddress(shoe: string): string {
  return withKey(`/shoes/${encodeURIComponent(shoe)}`);
}

interface Props {
  witness: LiveWitness;
  inTournament: boolean;
}

/**
 * `WitnessAlerts` shows the loud alarm, and the notice that a shoe has been audited. Both float above the
 * page.
 */
export function WitnessAlerts({ witness, inTournament }: Props) {
  const alarm = witness.alarm.value;
  const notice = witness.notices.value.at(-1);
  return (
    <>
      <div class="witness-notices" role="status">
        {notice && !alarm && <NoticeCard witness={witness} notice={notice} inTournament={inTournament} />}
      </div>
      {alarm && <Alarm witness={witness} shoeRecord={alarm} />}
    </>
  );
}

function Alarm({ witness, shoeRecord }: { witness: LiveWitness; shoeRecord: ShoeRecord }) {
  const { shoe, number, failures, closed } = shoeRecord;
  return (
    <div class="witness-alarm">
      <Dialog title={t("alarmTitle")} onClose={() => witness.acknowledge()}>
        <p class="witness-alarm-why" role="alert">
          <Seal kind="bad" />
          {t("alarmWhy", { number })}
        </p>
        <Findings findings={failures} most={2} />
        <div class="witness-actions">
          {/* A key that was meant for the table must not close the alarm. */}
          <Button kind="primary" autofocus onClick={() => witness.saveEvidence(shoe)}>
            {t("saveEvidence")}
          </Button>
          {closed && (
            <a class="button" href={shoeAddress(shoe)} onClick={() => witness.acknowledge()}>
              {t("seeAudit")}
            </a>
          )}
        </div>
      </Dialog>
    </div>
  );
}

function noticeText(notice: Notice, inTournament: boolean): string {
  const number = notice.number ?? "";
  if (notice.kind === "passed") {
    const { rounds: count, unsteered, ended } = notice;
    const why = `early_${ended}`;
    // A tournament's table closes by itself after its last hand.
    const early = t.has(why) && !(inTournament && ended === "closed") ? (why as "early_idle") : "early";
    return [t("passed", { number, count }), unsteered && t("unsteered"), ended !== "cut_card" && t(early)]
      .filter(Boolean)
      .join(" ");
  }
  if (notice.kind !== "caution") return t(notice.kind, { number });
  const sentences = new Set(notice.cautions.map(witnessSentence));
  return [notice.shoe === null ? "" : t("caution", { number }), ...sentences].join(" ");
}

function NoticeCard({ witness, notice, inTournament }: Props & { notice: Notice }) {
  const { kind, shoe } = notice;
  useEffect(() => {
    if (kind !== "passed") return;
    // Good news leaves by itself, but not before anyone could have seen it.
    const timer = setInterval(() => document.hidden || witness.dismiss(notice), GOOD_NEWS_MS);
    return () => clearInterval(timer);
  }, [witness, notice, kind]);
  const missing = notice.kind === "caution" && notice.cautions.some(({ code }) => code === "shoe_missing");
  const size = notice.kind === "large" && notice.bytes;
  return (
    <div class="witness-notice" data-kind={kind}>
      <Seal kind={kind === "passed" ? "good" : kind === "caution" ? "doubt" : "plain"} />
      <p>
        {noticeText(notice, inTournament)} {missing && <a href={withKey("/log")}>{common("hostLog")}</a>}
        {shoe !== null && !missing && (kind === "passed" || kind === "caution") && (
          <a href={shoeAddress(shoe)}>{t("seeAudit")}</a>
        )}
        {shoe !== null && kind === "caution" && (
          <Button onClick={() => witness.saveEvidence(shoe)}>{t("saveEvidence")}</Button>
        )}
        {shoe !== null && (kind === "large" || kind === "unreached") && (
          <Button onClick={() => witness.close(shoe, true)}>
            {size ? t("checkSize", { size: megabytes(size) }) : t("checkNow")}
          </Button>
        )}
      </p>
      <Button kind="quiet" aria-label={common("close")} onClick={() => witness.dismiss(notice)}>
        ✕
      </Button>
    </div>
  );
}
