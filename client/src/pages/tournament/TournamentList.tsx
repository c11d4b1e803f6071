import { chips } from "../../i18n/format";
import { t } from "../../locales/en/tournament";
import type { Tournament } from "../../protocol/tournaments";
import { keyedPath } from "./paths";
import { dotted, stageName } from "./wording";
import "./TournamentList.css";

const ACTIONS = { registering: "enter", running: "watch", paused: "watch" } as const;

function Row({ tournament }: { tournament: Tournament }) {
  const { name, status, entrants, stack, stage, stages, you } = tournament;
  const over = status === "finished" || status === "cancelled";
  const action = t(over ? "results" : you && !you.out ? "goBack" : ACTIONS[status]);
  return (
    <li class="tournament-row" data-over={over}>
      <svg viewBox="0 0 40 40" aria-hidden="true">
        <path d="M11 5h18v3h7c0 8-3 12-8 13q-2 4-6 5v5h5l2 5H11l2-5h5v-5q-4-1-6-5C7 20 4 16 4 8h7zm18 6v6q3-1 4-6zM7 11q1 5 4 6v-6z" />
      </svg>
      <div>
        <h3>
          <bdi>{name}</bdi>
        </h3>
        <p>
          {dotted(
            t(status),
            status === "running" && stageName(stage, stages.length),
            t("entrants", { count: entrants }),
            status === "registering" && t("chipsEach", { chips: chips(stack) }),
          )}
        </p>
      </div>
      <a
        class={over ? "button" : "button button-primary"}
        href={keyedPath(tournament)}
        aria-label={`${action}: ${name}`}
      >
        {action}
      </a>
    </li>
  );
}

/** `TournamentList` shows some tournaments in the lobby, or nothing if there are none. */
export function TournamentList({
  title,
  items,
}: {
  title: "tournaments" | "pastTournaments";
  items: Tournament[];
}) {
  if (!items.length) return null;
  return (
    <section class="tournament-list">
      <h2>{t(title)}</h2>
      <ul>
        {items.map((one) => (
          <Row key={one.id} tournament={one} />
        ))}
      </ul>
    </section>
  );
}
