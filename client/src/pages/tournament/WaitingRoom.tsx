import { useState } from "preact/hooks";
import { t as table } from "../../locales/en/table";
import { t } from "../../locales/en/tournament";
import { api } from "../../net/api";
import { useAnswer } from "../../net/useAnswer";
import type { Me } from "../../protocol/api";
import type { TournamentUpdate } from "../../protocol/tournaments";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Problem, useTask } from "../../ui/forms/Task";
import { Invite } from "../../ui/Invite";
import { Loading } from "../../ui/States";
import { NameForm } from "../table/NameForm";
import { becomeGuest } from "./becomeGuest";
import { pathOf } from "./paths";
import { Arrivals, Rules } from "./Room";
import type { TournamentStore } from "./useTournament";

/** `Entry` is the way in: a name for a newcomer, and one tap for someone who has one. */
function Entry({ store }: { store: TournamentStore }) {
  const me = useAnswer<Me>("/api/me");
  const task = useTask();
  const enter = async () => {
    await api(`/api${pathOf(store.id, "/entry")}`, "POST");
    store.socket.connect();
  };
  const enterAsGuest = async (name: string) => {
    await becomeGuest(name);
    await enter();
  };
  if (!me.data && !me.failure) return <Loading />;
  if (!me.data) {
    return (
      <>
        <NameForm action={t("enter")} submit={enterAsGuest} />
        <a href="/account">{table("haveAccount")}</a>
      </>
    );
  }
  return (
    <>
      <Problem problem={task.problem} />
      <Button kind="primary" data-once aria-disabled={task.busy} onClick={() => task.run(enter)}>
        {t("enterAs", { name: `\u2068${me.data.name}\u2069` })}
      </Button>
    </>
  );
}

export function WaitingRoom({ store, update }: { store: TournamentStore; update: TournamentUpdate }) {
  const [inviting, setInviting] = useState(false);
  const task = useTask();
  const withdraw = () => api(`/api${pathOf(store.id, "/entry")}`, "DELETE");
  return (
    <>
      <div class="tournament-entry">
        {update.you ? (
          <p class="tournament-news" role="status">
            <strong>{t("youAreIn")}</strong> {t("keepOpen")}
          </p>
        ) : (
          <Entry store={store} />
        )}
      </div>
      <div class="tournament-columns">
        <section class="panel">
          <Rules tournament={update.tournament} />
        </section>
        <section class="panel">
          <h2>{t("entrants", { count: update.tournament.entrants })}</h2>
          <Arrivals update={update} />
        </section>
      </div>
      <Problem problem={task.problem} />
      <p class="tournament-actions">
        <Button onClick={() => setInviting(true)}>{table("invite")}</Button>
        {update.you && (
          <Button kind="quiet" data-once onClick={() => task.run(withdraw)}>
            {t("withdraw")}
          </Button>
        )}
      </p>
      {inviting && (
        <Dialog title={table("invite")} onClose={() => setInviting(false)}>
          <Invite id={store.id} to="tournaments" />
        </Dialog>
      )}
    </>
  );
}
