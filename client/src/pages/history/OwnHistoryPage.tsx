import { chips } from "../../i18n/format";
import { t as common } from "../../locales/common";
import { t } from "../../locales/history";
import { useAnswer } from "../../net/useAnswer";
import type { Me, RoundRecord } from "../../protocol/api";
import { Net } from "../../ui/Payout";
import { Shell } from "../../ui/Shell";
import { Empty, Loaded } from "../../ui/States";
import { Paged } from "./Paged";
import { Figure, RoundRow } from "./RoundRow";
import "./history.css";

const ROUNDS_A_PAGE = 25;

function Invitation({ text }: { text: string }) {
  return (
    <>
      <p>{text}</p>
      <a class="button button-primary" href="/">
        {common("toLobby")}
      </a>
    </>
  );
}

function OwnRounds({ me }: { me: Me }) {
  return (
    <>
      <div class="history-head panel">
        <dl>
          <Figure name={t("balance")}>{chips(me.balance)}</Figure>
          <Figure name={t("netOverall")}>
            <Net amount={me.net} />
          </Figure>
        </dl>
        <a class="button" href="/api/me/rounds.csv" download>
          {t("download")}
        </a>
      </div>
      <Paged<RoundRecord>
        path="/api/me/rounds"
        limit={ROUNDS_A_PAGE}
        class="round-list"
        empty={<Invitation text={t("noBets")} />}
        more={t("olderRounds")}
      >
        {(round) => <RoundRow round={round} namingTable />}
      </Paged>
    </>
  );
}

export default function OwnHistoryPage() {
  const me = useAnswer<Me>("/api/me");
  return (
    <Shell title={common("history")}>
      {me.failure?.status === 401 ? (
        <Empty>
          <Invitation text={t("signedOut")} />
          <a href="/account">{t("signIn")}</a>
        </Empty>
      ) : (
        <Loaded answer={me}>{(known) => <OwnRounds me={known} />}</Loaded>
      )}
    </Shell>
  );
}
