import { useState } from "preact/hooks";
import { navigate } from "../../address";
import { t } from "../../locales/en/housePlayers";
import { api, isSignedIn } from "../../net/api";
import type { Tournament } from "../../protocol/tournaments";
import { useSoundUnlock } from "../../sound/useSounds";
import { visitor } from "../../state/visitor";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Problem, useTask } from "../../ui/forms/Task";
import { NameForm } from "../table/NameForm";
import { becomeGuest } from "./becomeGuest";
import { keyedPath } from "./paths";
import "./Practice.css";

const start = async () => navigate(keyedPath(await api<Tournament>("/api/me/practice", "POST")));

/** `Practice` starts a practice tournament with one tap. A newcomer is asked for a name first. */
export function Practice({ again }: { again?: boolean }) {
  const [naming, setNaming] = useState(false);
  const task = useTask();
  useSoundUnlock();
  if (visitor.value?.club.house_players === false) return null;
  const tapped = async () => ((await isSignedIn()) ? start() : setNaming(true));
  return (
    <section class="panel practice">
      <div>
        <h2>{t("practice")}</h2>
        <p class="soft">{t("practiceWhy")}</p>
        <Problem problem={task.problem} />
      </div>
      <Button
        kind={again ? "primary" : undefined}
        data-once
        aria-disabled={task.busy}
        onClick={() => task.run(tapped)}
      >
        {t(again ? "again" : "practise")}
      </Button>
      {naming && (
        <Dialog title={t("practice")} onClose={() => setNaming(false)}>
          <NameForm action={t("play")} submit={(name) => becomeGuest(name).then(start)} />
        </Dialog>
      )}
    </section>
  );
}
