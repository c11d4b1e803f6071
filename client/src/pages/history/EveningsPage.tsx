import { dateTime } from "../../i18n/format";
import { t } from "../../locales/en/evenings";
import { t as results } from "../../locales/en/podium";
import { useAnswer } from "../../net/useAnswer";
import type { PastEvening } from "../../protocol/api";
import { Net } from "../../ui/Payout";
import { Ranking } from "../../ui/Ranking";
import { Shell } from "../../ui/Shell";
import { Empty } from "../../ui/States";
import { Paged } from "./Paged";
import "./history.css";
import "./EveningsPage.css";

const EVENINGS_A_PAGE = 10;

function Past({ evening: { id, started_at, ended_at, players, best, you } }: { evening: PastEvening }) {
  return (
    <section class="panel">
      <h2>{dateTime(ended_at)}</h2>
      <p class="soft">{t("players", { time: dateTime(started_at), count: players })}</p>
      <Ranking standings={best} you={you?.player.id} />
      {you && (
        <p>
          {t("you", { rank: you.rank })} · <Net amount={you.net} />
        </p>
      )}
      <a href={`/api/evenings/${id}/standings.csv`} download>
        {results("download")}
      </a>
    </section>
  );
}

export default function EveningsPage() {
  const stranger = useAnswer("/api/evenings?limit=1").failure?.status === 401;
  const empty = <p>{t("empty")}</p>;
  return (
    <Shell title={t("title")}>
      {stranger ? (
        <Empty>{empty}</Empty>
      ) : (
        <Paged<PastEvening>
          path="/api/evenings"
          limit={EVENINGS_A_PAGE}
          class="evenings"
          empty={empty}
          more={t("older")}
        >
          {(evening) => <Past evening={evening} />}
        </Paged>
      )}
    </Shell>
  );
}
