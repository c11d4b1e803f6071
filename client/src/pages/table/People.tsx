import { withKey } from "../../address";

import { resultSentence, spotName } from "../../i18n/wording";
import { t } from "../../locales/en/table";
import type { Table } from "../../state/reduce";
import { stakeEntries } from "../../state/stakes";
import { Avatar } from "../../ui/Avatar";
import { ModerateButton } from "../../ui/club/Moderating";
import { PersonName } from "../../ui/PersonName";
import { HousePlayers } from "./HousePlayers";
import { stakesPhrase } from "./sentences";
import "./People.css";

const LATEST_ROUNDS = 12;

/** `People` shows who is seated, and what each has down. */
export function People({ table }: { table: Table }) {
  const { crowd, you, round } = table;
  const unlisted = crowd.seated - crowd.players.filter(({ bot }) => !bot).length;
  const others = [
    unlisted > 0 && t("andMore", { count: unlisted }),
    crowd.watching > 0 && t("watching", { count: crowd.watching }),
  ];
  return (
    <>
      {!crowd.players.length && <p class="soft">{t("nobody")}</p>}
      <ul class="people">
        {crowd.players.map((player) => (
          <li key={player.id}>
            <Avatar person={player} />
            <PersonName person={player} company={crowd.players} />
            {player.id === you?.player.id && <span class="soft"> ({t("you")})</span>}
            {player.id !== you?.player.id && <ModerateButton person={player} />}
            <span class="people-stakes">
              {stakeEntries(crowd.round === round ? player.stakes : {}).map(([spot, stake]) => (
                <span key={spot} class="tag" data-side={spot}>
                  {stakesPhrase({ [spot]: stake })}
                </span>
              ))}
            </span>
          </li>
        ))}
      </ul>
      {others.some(Boolean) && <p class="soft">{others.filter(Boolean).join(" · ")}</p>}
      <HousePlayers table={table} />
    </>
  );
}

/** `LatestRounds` shows the newest results, each of which opens its replay. */
export function LatestRounds({ table: { results } }: { table: Table }) {
  if (!results.length) return <p class="soft">{t("noRounds")}</p>;
  return (
    <ol class="latest">
      {results
        .slice(-LATEST_ROUNDS)
        .reverse()
        .map((result) => (
          <li key={result.round}>
            <a
              class="tag"
              data-side={result.winner}
              href={withKey(`/rounds/${result.round}`)}
              title={`${t("round", { number: result.number })}: ${resultSentence(result)}`}
            >
              {spotName(result.winner)}{" "}
              <b>
                {result.player_total}–{result.banker_total}
              </b>
            </a>
          </li>
        ))}
    </ol>
  );
}
