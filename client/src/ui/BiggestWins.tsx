import { chips, signedChips } from "../i18n/format";
import { t } from "../locales/en/company";
import type { Table } from "../state/reduce";
import { useLater } from "../state/useLater";
import { Avatar } from "./Avatar";
import { PersonName } from "./PersonName";
import "./BiggestWins.css";

const CALLED_AFTER_MS = 200;

/** `BiggestWins` calls out the round's winners while its result is shown. A lone player has their receipt. */
export function BiggestWins({ table: { crowd, phase, round, you } }: { table: Table }) {
  const wins = phase === "result" && crowd.round === round ? crowd.wins : undefined;
  const due = useLater(wins && round, CALLED_AFTER_MS) === round;
  if (!due || !wins?.players || (you && crowd.seated < 2)) return null;
  const company = [...crowd.players, ...wins.biggest.map(({ player }) => player)];
  return (
    <section class="wins" aria-label={t("biggestWins")}>
      <p>{t("winners", { count: wins.players, total: chips(wins.total) })}</p>
      <ol>
        {wins.biggest.map(({ player, net }) => (
          <li key={player.id}>
            <Avatar person={player} />
            <PersonName person={player} company={company} />
            <b>{signedChips(net)}</b>
          </li>
        ))}
      </ol>
    </section>
  );
}
