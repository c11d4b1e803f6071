import { t } from "../../locales/en/tournament";
import type { TournamentSummary, TournamentUpdate } from "../../protocol/tournaments";
import { Avatar } from "../../ui/Avatar";
import { PersonName } from "../../ui/PersonName";
import { rulesOf } from "./wording";
import "./Room.css";

export function Rules({ tournament }: { tournament: TournamentSummary }) {
  return (
    <ol class="tournament-rules" aria-label={t("rules")}>
      {rulesOf(tournament).map((rule) => (
        <li key={rule}>{rule}</li>
      ))}
    </ol>
  );
}

/** `Arrivals` shows who has entered, newest first. Those who are not connected are dimmed. */
export function Arrivals({ update: { arrivals, tournament, you } }: { update: TournamentUpdate }) {
  const unlisted = tournament.entrants - arrivals.length;
  if (!arrivals.length) return <p class="arrivals-empty soft">{t("nobodyYet")}</p>;
  return (
    <ul class="arrivals">
      {arrivals.map((entrant) => (
        <li
          key={entrant.id}
          data-here={entrant.here}
          aria-current={entrant.id === you?.player.id || undefined}
        >
          <Avatar person={entrant} />
          <PersonName person={entrant} company={arrivals} />
          {!entrant.here && <span class="spoken">{t("away")}</span>}
        </li>
      ))}
      {unlisted > 0 && <li>{t("more", { count: unlisted })}</li>}
    </ul>
  );
}
