import { useEffect, useRef } from "preact/hooks";
import { chips } from "../../i18n/format";
import { spotName } from "../../i18n/wording";
import { t } from "../../locales/en/tournament";
import type { Leaderboard, LeaderboardRow } from "../../protocol/leaderboard";
import type { Stakes } from "../../protocol/parts";
import { stakeEntries } from "../../state/stakes";
import { Avatar } from "../../ui/Avatar";
import { PersonName } from "../../ui/PersonName";
import "./Rivals.css";

function Staked({ stakes }: { stakes: Stakes }) {
  return (
    <>
      {stakeEntries(stakes).map(([spot, stake]) => (
        <span key={spot} class="rival-stake" data-spot={spot} title={spotName(spot)}>
          <span aria-hidden="true">
            {spot === "player" || spot === "banker" || spot === "tie" ? t(`${spot}Letter`) : "+"}
          </span>
          <span class="spoken">{spotName(spot)}</span> {chips(stake)}
        </span>
      ))}
    </>
  );
}

/** `Doing` shows a player's stakes where the viewer may see them, and otherwise why not. */
export function Doing({
  row,
  board,
  betting,
}: {
  row: LeaderboardRow;
  board: Leaderboard;
  betting: boolean;
}) {
  const now = board.order.indexOf(board.turn?.player.id ?? "");
  const place = board.order.indexOf(row.player.id);
  if (!row.playing || board.finished) return <>{row.out && t("out")}</>;
  if (betting && board.betting === "together") return null;
  if (betting && now >= 0 && place >= now) {
    return <>{place === now ? t("betting") : place === now + 1 && t("next")}</>;
  }
  if (row.stakes && stakeEntries(row.stakes).length) return <Staked stakes={row.stakes} />;
  if (row.secret && !row.stakes) return <span class="rival-stake rival-secret">{t("secret")}</span>;
  return <>{row.stakes && (now >= 0 || !betting) && board.round && t("noBet")}</>;
}

/** `Rivals` shows the players of a table in the order of their turns, or else by rank. */
export function Rivals({ board, betting }: { board: Leaderboard; betting: boolean }) {
  const list = useRef<HTMLOListElement>(null);
  const { order, turn, you } = board;
  const place = ({ player }: LeaderboardRow) => order.indexOf(player.id) + 1 || order.length + 1;
  const rows = board.rows
    .map((row) => (row.player.id === you?.player.id ? you : row))
    .sort((one, other) => place(one) - place(other));
  const company = rows.map(({ player }) => player);

  useEffect(() => {
    const current = list.current?.querySelector<HTMLElement>("[data-turn]");
    list.current?.scrollTo(current ? current.offsetLeft - 0.6 * list.current.clientWidth : 0, 0);
  }, [turn?.player.id]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a full table makes it scroll
    <ol ref={list} class="rivals" aria-label={t("rivals")} tabIndex={0}>
      {rows.map((row) => (
        <li
          key={row.player.id}
          aria-current={row === you || undefined}
          data-turn={(betting && row.player.id === turn?.player.id) || undefined}
          data-out={row.out || undefined}
        >
          <span class="rival-name">
            {/* A phone has no room for both a bot's avatar and the mark on its name. */}
            {!row.player.bot && <Avatar person={row.player} />}
            <PersonName person={row.player} company={company} />
          </span>
          <b>{chips(row.chips)}</b>
          <span class="rival-doing">
            <Doing row={row} board={board} betting={betting} />
          </span>
        </li>
      ))}
    </ol>
  );
}
