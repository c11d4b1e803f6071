import { address, navigate } from "../../address";
import { t as common } from "../../locales/en/common";
import { t } from "../../locales/en/roles";
import { api } from "../../net/api";
import { isShutOut, usePolled } from "../../net/usePolled";
import type { ModeratedPlayer } from "../../protocol/console";
import { Moderate } from "../../ui/club/Moderate";
import { Dialog } from "../../ui/Dialog";
import { Form } from "../../ui/forms/Form";
import { Shell } from "../../ui/Shell";
import { Empty, Loaded } from "../../ui/States";
import { PlayerList } from "./PlayerList";
import "./ConsolePage.css";

const ROUTE = "/api/moderation/players";

/** A link waits for a tap, so that a messenger's preview does not use it up. */
function Invitation({ token }: { token: string }) {
  const accept = () =>
    api("/api/roles/session", "POST", { token }).then(() => navigate("/moderate", { replace: true }));
  return (
    <section class="panel">
      <Form action={t("accept")} submit={accept}>
        <p>{t("invited")}</p>
      </Form>
    </section>
  );
}

function Players() {
  const admitted = usePolled(`${ROUTE}?limit=1`);
  if (isShutOut(admitted)) return <Empty>{t("shut")}</Empty>;
  return (
    <Loaded answer={admitted}>
      {() => (
        <>
          <p>
            {t("how")} <a href="/">{common("toLobby")}</a>
          </p>
          <PlayerList<ModeratedPlayer> route={ROUTE}>
            {(player, _, close) => (
              <Dialog title={`#${player.tag}`} onClose={close}>
                <Moderate person={player} onClose={close} />
              </Dialog>
            )}
          </PlayerList>
        </>
      )}
    </Loaded>
  );
}

export default function ModeratePage() {
  const link = address.value.hash.slice(1);
  return (
    <Shell title={t("title")}>
      <div class="panels">{link ? <Invitation token={link} /> : <Players />}</div>
    </Shell>
  );
}
