import { useId, useState } from "preact/hooks";
import { t as common } from "../../../locales/en/common";
import { t as tables } from "../../../locales/en/consoleTables";
import { t } from "../../../locales/en/consoleTournaments";
import { t as house } from "../../../locales/en/housePlayers";
import { t as tournaments } from "../../../locales/en/tournament";
import { api } from "../../../net/api";
import type { Overview } from "../../../protocol/console";
import type { Entrant, NewTournament, Tournament, TournamentEdit } from "../../../protocol/tournaments";
import { visitor } from "../../../state/visitor";
import { Avatar } from "../../../ui/Avatar";
import { Button } from "../../../ui/Button";
import { Dialog } from "../../../ui/Dialog";
import { FormDialog, Input } from "../../../ui/forms/Form";
import { Problem, useTask } from "../../../ui/forms/Task";
import { Invite } from "../../../ui/Invite";
import { PersonName } from "../../../ui/PersonName";
import { Empty, Loaded } from "../../../ui/States";
import { Dealers } from "../../console/Dealers";
import { numberIn, whole } from "../../console/numbers";
import { RoleLinks } from "../../console/RoleLinks";
import { isOver, keyedPath, pathOf } from "../paths";
import { usePages } from "../usePages";
import { dotted, handName, stageName } from "../wording";
import { PlanLine } from "./PlanLine";
import { TournamentForm } from "./TournamentForm";
import "./Tournaments.css";

const ROUTE = "/api/console/tournaments";
const TOURNAMENTS_A_PAGE = 8;
const ENTRANTS_A_PAGE = 30;
const MOST_HOUSE_PLAYERS = 24;
const USUAL_FIELD = 6;
const TONES = { registering: "open", running: "open", paused: "paused", finished: "", cancelled: "closed" };

interface Props {
  tournament: Tournament;
  /** `overview` is new at each of the console's polls, and the lists are fetched again with it. */
  overview: Overview;
  reload: () => void;
}

function Entrants({ tournament, overview, reload }: Props) {
  const route = `/api${keyedPath(tournament, "/entrants")}`;
  const { answer, buttons } = usePages<Entrant>(route, ENTRANTS_A_PAGE, overview);
  const task = useTask();
  const remove = async ({ id }: Entrant) => {
    await api(`/api/console${pathOf(tournament.id, `/entrants/${id}`)}`, "DELETE");
    answer.reload();
    reload();
  };
  const items = answer.data?.items ?? [];
  return (
    <>
      <ul class="host-entrants">
        {items.map((entrant) => (
          <li key={entrant.id}>
            <Avatar person={entrant} />
            <PersonName person={entrant} company={items} />
            <small class={entrant.here ? "good" : "soft"}>{t(entrant.here ? "here" : "away")}</small>
            {tournament.status === "registering" && (
              <Button
                kind="quiet"
                data-once
                aria-label={t("remove", { name: entrant.name })}
                onClick={() => task.run(() => remove(entrant))}
              >
                ✕
              </Button>
            )}
          </li>
        ))}
      </ul>
      {buttons}
      <Problem problem={task.problem} />
    </>
  );
}

/** `progressOf` says how far the slowest table of the stage is. */
function progressOf({ tables, stage, stages }: Tournament): string {
  const current = tables.filter((table) => table.stage === stage);
  const playing = current.filter(({ finished }) => !finished);
  const hands = stages[stage - 1]?.hands ?? 0;
  return dotted(
    stageName(stage, stages.length),
    handName({ hand: Math.min(hands, ...playing.map(({ hand }) => hand)), hands }),
    current.length > 1 &&
      tournaments("tablesDone", { finished: current.length - playing.length, tables: current.length }),
  );
}

function Card({ invite, ...props }: Props & { invite: (tournament: Tournament) => void }) {
  const { tournament, overview, reload } = props;
  const { id, name, status, entrants, plan, code, next } = tournament;
  const [asking, setAsking] = useState<"change" | "cancel" | "dealers" | "streams" | "fill">();
  const close = () => setAsking(undefined);
  const heading = useId();
  const task = useTask();
  const route = `/api/console${pathOf(id)}`;
  const set = (status: TournamentEdit["status"]) => api(route, "PATCH", { status }).then(reload);
  const act = (work: () => Promise<unknown>) => ({
    "data-once": true,
    "aria-disabled": task.busy,
    onClick: () => task.run(work),
  });
  const fill = async (fields: FormData) => {
    const range = whole(entrants + 1, entrants + MOST_HOUSE_PLAYERS);
    const wanted = numberIn(String(fields.get("entrants")), house("fillTo"), range);
    await api(`${route}/house-players`, "POST", { entrants: wanted });
    reload();
  };
  const over = isOver(tournament);
  const dealtByHand = !over && tournament.setup.shoe === "real" && tournament.tables.at(-1);
  const open = status === "registering";
  return (
    <section class="panel console-table host-tournament" aria-labelledby={heading}>
      <h3 id={heading}>
        <a href={keyedPath(tournament)} target="_blank" rel="noopener">
          <bdi>{name}</bdi>
        </a>
      </h3>
      <p class="console-badges">
        <span data-tone={TONES[status]}>{tournaments(status)}</span>
        {code && <span>{tables("privateBadge")}</span>}
        <span>{t(tournament.betting)}</span>
        <span>{tournaments("entrants", { count: entrants })}</span>
      </p>
      {!over && <p>{open ? <PlanLine plan={plan} players={entrants} /> : progressOf(tournament)}</p>}
      {status === "paused" && <p class="console-pending">{t("pausedWhy")}</p>}
      <Problem problem={task.problem} />
      <div class="form-buttons">
        {(open || status === "paused") && (
          <Button kind="primary" disabled={open && Boolean(plan.refusal)} {...act(() => set("running"))}>
            {open ? t("start") : tables("resume")}
          </Button>
        )}
        {status === "running" && <Button {...act(() => set("paused"))}>{tables("pause")}</Button>}
        {over && !next && (
          <Button kind="primary" {...act(() => api(`${route}/again`, "POST").then(reload))}>
            {t("again")}
          </Button>
        )}
        {open && <Button onClick={() => invite(tournament)}>{tables("invite")}</Button>}
        <a class="button" href={keyedPath(tournament, over ? "" : "/screen")} target="_blank" rel="noopener">
          {over ? tournaments("results") : t("screen")}
        </a>
        {!next && <Button onClick={() => setAsking("streams")}>{tables("streams")}</Button>}
        {dealtByHand && <Button onClick={() => setAsking("dealers")}>{tables("dealers")}</Button>}
        {open && visitor.value?.club.house_players !== false && (
          <Button onClick={() => setAsking("fill")}>{house("add")}</Button>
        )}
        {open && <Button onClick={() => setAsking("change")}>{t("settings")}</Button>}
        {!over && (
          <Button kind="danger" onClick={() => setAsking("cancel")}>
            {common("cancel")}
          </Button>
        )}
      </div>
      {!over && <Entrants {...props} />}
      {asking === "dealers" && dealtByHand && <Dealers table={dealtByHand.id} onClose={close} />}
      {asking === "streams" && (
        <Dialog title={tables("streams")} onClose={close}>
          <RoleLinks given="stream" tournament={id} />
        </Dialog>
      )}
      {asking === "change" && (
        <TournamentForm
          changing={tournament}
          usual={overview.defaults}
          save={(order) => api(route, "PUT", order).then(reload)}
          onClose={close}
        />
      )}
      {asking === "fill" && (
        <FormDialog title={house("add")} action={house("fill")} submit={fill} onClose={close}>
          <Input
            label={house("fillTo")}
            hint={house("fillHint")}
            type="text"
            name="entrants"
            inputMode="numeric"
            defaultValue={String(Math.max(USUAL_FIELD, entrants + 1))}
            required
          />
        </FormDialog>
      )}
      {asking === "cancel" && (
        <FormDialog
          title={name}
          action={t("cancelIt")}
          dismiss={t("keepIt")}
          danger
          submit={() => set("cancelled")}
          onClose={close}
        >
          <p>{t("cancelWhy")}</p>
        </FormDialog>
      )}
    </section>
  );
}

/** `Tournaments` is the console's section for them, newest first. */
export function Tournaments({ overview }: { overview: Overview }) {
  const { answer, buttons } = usePages<Tournament>(ROUTE, TOURNAMENTS_A_PAGE, overview);
  const [creating, setCreating] = useState(false);
  const [invited, invite] = useState<Tournament>();
  const create = async (order: NewTournament) => {
    invite(await api<Tournament>(ROUTE, "POST", order));
    answer.reload();
  };
  return (
    <>
      <div class="console-heading">
        <h2>{tournaments("tournaments")}</h2>
        <Button kind="primary" onClick={() => setCreating(true)}>
          {t("new")}
        </Button>
      </div>
      <Loaded answer={answer}>
        {({ items }) =>
          items.length ? (
            items.map((one) => (
              <Card
                key={one.id}
                tournament={one}
                overview={overview}
                reload={answer.reload}
                invite={invite}
              />
            ))
          ) : (
            <Empty>
              <p>{t("none")}</p>
            </Empty>
          )
        }
      </Loaded>
      {buttons}
      {creating && (
        <TournamentForm usual={overview.defaults} save={create} onClose={() => setCreating(false)} />
      )}
      {invited && (
        <Dialog title={tables("inviteTo", { name: invited.name })} onClose={() => invite(undefined)}>
          <Invite id={invited.id} to="tournaments" code={invited.code} />
        </Dialog>
      )}
    </>
  );
}
