import { chips } from "../../i18n/format";
import { spotName } from "../../i18n/wording";
import { t } from "../../locales/en/screen";
import { useAnswer } from "../../net/useAnswer";
import type { RoundBet, RoundDetail } from "../../protocol/api";
import type { Spot } from "../../protocol/rules";
import type { Table } from "../../state/reduce";
import { netOf } from "../../state/stakes";
import type { TableStore } from "../../state/store";
import { Avatar } from "../../ui/Avatar";
import { Net } from "../../ui/Payout";
import { PersonName } from "../../ui/PersonName";
import { settledRound } from "./ScreenStage";
import "./Backers.css";

const ROWS = 4;

interface Props {
  table: Table;
  title: string;
  look: string;
  spots: readonly Spot[];
  /** `span` holds the fewest and the most columns of names. The panel widens as it fills. */
  span: readonly [number, number];
  /** `settled` is the round's bets, once they are settled. */
  settled?: readonly RoundBet[];
}

function Backing({ table, title, look, spots, span, settled }: Props) {
  const { crowd } = table;
  const current = crowd.round === table.round ? spots : [];
  const stake = current.reduce((sum, spot) => sum + (crowd.spots[spot]?.stake ?? 0), 0);
  const bettors = current.reduce((sum, spot) => sum + (crowd.spots[spot]?.players ?? 0), 0);
  const bets = crowd.players
    .flatMap((seat) => current.map((spot) => ({ seat, spot, stake: seat.stakes[spot] ?? 0 })))
    .filter((bet) => bet.stake > 0)
    .sort((a, b) => b.stake - a.stake);
  const columns = Math.min(span[1], Math.max(span[0], Math.ceil(bets.length / ROWS)));
  const room = columns * ROWS;
  const named = bets.slice(0, bettors > room ? room - 1 : room);
  return (
    <section
      class={`backing backing-${look}`}
      style={{ "--columns": columns, "--rows": ROWS }}
      data-won={settledRound(table)?.winner === look}
    >
      <h2>
        {title} {stake > 0 && <span class="backing-total">{chips(stake)}</span>}
      </h2>
      <ul>
        {named.map(({ seat, spot, stake }) => {
          const paid = settled?.find((bet) => bet.player_id === seat.id && bet.spot === spot);
          return (
            <li key={`${seat.id} ${spot}`}>
              <Avatar person={seat} />
              <PersonName person={seat} company={crowd.players} />
              {spot !== look && <small>{spotName(spot)}</small>}
              {paid ? <Net amount={netOf([paid])} /> : <span class="number">{chips(stake)}</span>}
            </li>
          );
        })}
        {bettors > named.length && <li class="soft">{t("more", { count: bettors - named.length })}</li>}
      </ul>
    </section>
  );
}

/** `Backers` shows who backed what, and then what each of them won or lost by it. */
export function Backers({ store, table }: { store: TableStore; table: Table }) {
  const round = settledRound(table)?.round;
  const route = store.streamed ? store.route : "/api";
  const detail = useAnswer<RoundDetail>(round ? `${route}/rounds/${encodeURIComponent(round)}` : null);
  const sideBets = table.rules.side_bets;
  const shared = { table, settled: detail.data?.bets };
  const main = sideBets.length ? ([1, 2] as const) : ([2, 3] as const);
  return (
    <div class="backers">
      <Backing {...shared} title={spotName("player")} look="player" spots={["player"]} span={main} />
      <Backing {...shared} title={spotName("tie")} look="tie" spots={["tie"]} span={[1, 1]} />
      {sideBets.length > 0 && (
        <Backing {...shared} title={t("sideBets")} look="side" spots={sideBets} span={[1, 1]} />
      )}
      <Backing {...shared} title={spotName("banker")} look="banker" spots={["banker"]} span={main} />
    </div>
  );
}
