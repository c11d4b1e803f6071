import { t } from "../locales/en/standings";
import type { Standing } from "../protocol/parts";
import { Net } from "./Payout";
import { PersonName } from "./PersonName";
import "./Ranking.css";

/** Equal results share a place. */
export function placeOf(standing: Standing, standings: readonly Standing[]): number {
  return standings.findIndex(({ net }) => net === standing.net) + 1;
}

const PODIUM_PLACES = 3;

/** `onPodium` returns everyone in first, second or third place, however many share one. */
export function onPodium(standings: readonly Standing[]): Standing[] {
  return standings.filter((standing) => placeOf(standing, standings) <= PODIUM_PLACES);
}

interface Props {
  standings: readonly Standing[];
  /** `you` is the viewer's id. */
  you?: string;
  /** `places` is how many to list. A namesake further down still gets a tag shown. */
  places?: number;
}

/** `Ranking` shows one list of standings, best first. */
export function Ranking({ standings, you, places }: Props) {
  if (!standings.length) return <p class="ranking-empty">{t("empty")}</p>;
  const company = standings.map(({ player }) => player);
  return (
    <ol class="ranking">
      {standings.slice(0, places).map((standing) => (
        <li key={standing.player.id} aria-current={standing.player.id === you || undefined}>
          <span class="ranking-place" data-place={placeOf(standing, standings)}>
            {placeOf(standing, standings)}
          </span>
          <PersonName person={standing.player} company={company} />
          {standing.player.id === you && <span class="ranking-you">{t("you")}</span>}
          <Net amount={standing.net} />
        </li>
      ))}
    </ol>
  );
}
