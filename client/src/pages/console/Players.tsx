import { useState } from "preact/hooks";
import { t } from "../../locales/en/console";
import { api } from "../../net/api";
import { useAnswer } from "../../net/useAnswer";
import type { HostedPlayer, ModeratedPlayer } from "../../protocol/console";
import { Button } from "../../ui/Button";
import { Sanctions } from "../../ui/club/Moderate";
import { Dialog } from "../../ui/Dialog";
import { Form, FormDialog } from "../../ui/forms/Form";
import { LinkDialog } from "../../ui/forms/LinkDialog";
import { Grants } from "./Grants";
import { PlayerList } from "./PlayerList";

interface Props {
  opened: HostedPlayer;
  reload: () => void;
  onClose: () => void;
}

function PlayerDialog({ opened, reload, onClose }: Props) {
  const [view, setView] = useState<"recover" | "link" | "delete">();
  const found = useAnswer<ModeratedPlayer>(`/api/moderation/players/${opened.id}`);
  const player = found.data ?? opened;
  const route = `/api/console/players/${player.id}`;
  const title = `${player.name} #${player.tag}`;
  const changed = () => {
    found.reload();
    reload();
  };

  if (view === "link") {
    return (
      <LinkDialog title={title} route={`${route}/links`} warning={t("recoverWarning")} onClose={onClose} />
    );
  }
  if (view === "recover") {
    return (
      <Dialog key={view} title={title} onClose={onClose}>
        <Form action={t("recoverMake")} submit={async () => setView("link")} onCancel={onClose}>
          <p>{t("recoverWhy")}</p>
        </Form>
      </Dialog>
    );
  }
  if (view === "delete") {
    return (
      <FormDialog
        title={title}
        action={t("deletePlayer")}
        danger
        submit={() => api(route, "DELETE").then(reload)}
        onClose={onClose}
      >
        <p>{t("deletePlayerWhy")}</p>
      </FormDialog>
    );
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <Grants player={opened} onChanged={reload} />
      <Sanctions player={player} onChanged={changed} />
      <div class="console-controls console-account">
        <Button onClick={() => setView("recover")}>{t("recover")}</Button>
        <Button kind="danger" onClick={() => setView("delete")}>
          {t("deletePlayer")}
        </Button>
      </div>
    </Dialog>
  );
}

export function Players() {
  return (
    <PlayerList<HostedPlayer> route="/api/console/players">
      {(player, reload, close) => <PlayerDialog opened={player} reload={reload} onClose={close} />}
    </PlayerList>
  );
}
