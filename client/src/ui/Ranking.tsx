import { t } from "../locales/en/standings";
import type { Standing } from "../protocol/parts";
import { Leaderboard, type Placed } from "./Leaderboard";
import { Net } from "./Payout";

/** `placed` ranks standings by their net results. Equal results share a place. */
export function placed(standings: readonly Standing[]): Placed[] {
  return standings.map(({ player, net }) => ({
    player,
    rank: standings.findIndex((other) => other.net === net) + 1,
    figure: <Net amount={net} />,
  }));
}

interface Props {
  standings: readonly Standing[];
  you?: string;
  places?: number;
}

/** `Ranking` shows the standings of a shoe or an evening, best first. */
export function Ranking({ standings, ...rest }: Props) {
  if (!standings.length) return <p class="ranking-empty">{t("empty")}</p>;
  return <Leaderboard rows={placed(standings)} {...rest} />;
}
