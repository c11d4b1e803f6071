import { chips } from "../../i18n/format";
import { t as common } from "../../locales/en/common";
import { t as company } from "../../locales/en/company";
import { t } from "../../locales/en/history";
import { useAnswer } from "../../net/useAnswer";
import { privateTables } from "../../privateTables";
import type { HistoryLine, Me } from "../../protocol/api";
import { Figure } from "../../ui/Figure";
import { Net } from "../../ui/Payout";
import { Shell } from "../../ui/Shell";
import { Empty, Loaded, ToLobby } from "../../ui/States";
import { IssueRow } from "./IssueRow";
import { Paged } from "./Paged";
import { RoundRow } from "./RoundRow";
import "./history.css";

const LINES_A_PAGE = 25;

function OwnLines({ me }: { me: Me }) {
  const keys = new URLSearchParams(privateTables().map(({ key }) => ["key", key]));
  return (
    <>
      <div class="history-head panel">
        <dl>
          <Figure name={t("balance")}>{chips(me.balance)}</Figure>
          <Figure name={t("netOverall")}>
            <Net amount={me.net} />
          </Figure>
        </dl>
        <div class="history-links">
          <a class="button button-primary" href="/statistics">
            {company("statistics")}
          </a>
          <a class="button" href={`/api/me/history.csv?${keys}`} download>
            {t("download")}
          </a>
        </div>
      </div>
      <Paged<HistoryLine> path="/api/me/history" limit={LINES_A_PAGE} class="round-list" more={t("older")}>
        {(line) =>
          line.round ? (
            <RoundRow round={line.round} inPlay={line.in_play} namingTable />
          ) : (
            <IssueRow line={line} />
          )
        }
      </Paged>
      {/* A balance's first version is the starting chips. */}
      {me.balance_version === 1 && (
        <Empty>
          <ToLobby why={t("noBets")} />
        </Empty>
      )}
    </>
  );
}

export default function OwnHistoryPage() {
  const me = useAnswer<Me>("/api/me");
  return (
    <Shell title={common("history")}>
      {me.failure?.status === 401 ? (
        <Empty>
          <ToLobby why={t("signedOut")} />
          <a href="/account">{t("signIn")}</a>
        </Empty>
      ) : (
        <Loaded answer={me}>{(known) => <OwnLines me={known} />}</Loaded>
      )}
    </Shell>
  );
}
