import { useState } from "preact/hooks";
import { t as common } from "../../locales/en/common";
import { t } from "../../locales/en/consoleTables";
import { api } from "../../net/api";
import { useAnswer } from "../../net/useAnswer";
import { usePolled } from "../../net/usePolled";
import type { HostedTable, ScreenLink, TableChat, TableEdit } from "../../protocol/console";
import type { ChatLine } from "../../protocol/socket";
import { Button } from "../../ui/Button";
import { DeleteLine } from "../../ui/club/Moderate";
import { Dialog } from "../../ui/Dialog";
import { Check, FormDialog } from "../../ui/forms/Form";
import { Problem, useTask } from "../../ui/forms/Task";
import { Empty, Loaded } from "../../ui/States";
import { Dealers } from "./Dealers";
import { editTable, nameOf, pageOf, routeOf } from "./hosted";
import { RoleLinks } from "./RoleLinks";
import { Screens } from "./Screens";
import { changesIn, SetupFields } from "./SetupFields";

type Question = "makePrivate" | "makePublic" | "newCode" | "endShoe" | "close";

function ChatLines({ table }: { table: HostedTable }) {
  const chat = usePolled<TableChat>(`${routeOf(table)}/chat`);
  const [asking, setAsking] = useState<ChatLine>();
  const close = () => {
    setAsking(undefined);
    chat.reload();
  };
  return (
    <Loaded answer={chat}>
      {({ items }) => (
        <>
          {asking && (
            <Dialog title={`${asking.player.name} #${asking.player.tag}`} onClose={close}>
              <DeleteLine table={table.id} line={asking} onDeleted={close} />
            </Dialog>
          )}
          {!items.length && <Empty>{t("noChat")}</Empty>}
          <ul class="rows">
            {items.map(({ id, player, text }, index) => (
              <li key={id}>
                <div>
                  <small>
                    <bdi>{player.name}</bdi> #{player.tag}
                  </small>
                  <bdi>{text}</bdi>
                </div>
                <Button
                  kind="danger"
                  aria-label={t("deleteLineBy", { text })}
                  onClick={() => setAsking(items[index])}
                >
                  {t("deleteLine")}
                </Button>
              </li>
            ))}
          </ul>
        </>
      )}
    </Loaded>
  );
}

interface Props {
  table: HostedTable;
  reload: () => void;
  invite: (table: HostedTable) => void;
  onClose: () => void;
}

function SetupDialog({ table, reload, onClose }: Omit<Props, "invite">) {
  // The setup stays as it was when the form opened, so that saving does not undo what another host has
  // changed since.
  const [setup] = useState({ ...table.setup, name: nameOf(table) });
  const save = async (fields: FormData) => editTable(table, { setup: changesIn(fields, setup) }).then(reload);
  return (
    <FormDialog title={t("edit")} action={common("save")} submit={save} onClose={onClose}>
      <SetupFields setup={setup} />
    </FormDialog>
  );
}

/** `Manage` shows every control of one table. */
export function Manage({ table, reload, invite, onClose }: Props) {
  const [view, setView] = useState<Question | "edit" | "chat" | "screens" | "dealers" | "streams">();
  const screenLink = useAnswer<ScreenLink>(`${routeOf(table)}/screens`);
  const task = useTask();
  const answers: Record<Question, () => Promise<unknown>> = {
    makePrivate: () => editTable(table, { private: true }).then(invite),
    makePublic: () => editTable(table, { private: false }),
    newCode: () => api<HostedTable>(`${routeOf(table)}/code`, "POST").then(invite),
    endShoe: () => api(`${routeOf(table)}/shoe`, "DELETE"),
    close: () => editTable(table, { status: "closed" }),
  };

  if (view === "edit") return <SetupDialog table={table} reload={reload} onClose={onClose} />;
  if (view === "dealers") return <Dealers table={table.id} onClose={onClose} />;
  if (view === "streams") {
    return (
      <Dialog key={view} title={t(view)} onClose={onClose}>
        <RoleLinks given="stream" table={table.id} />
      </Dialog>
    );
  }
  if (view === "chat" || view === "screens") {
    return (
      <Dialog key={view} title={t(view)} onClose={onClose}>
        {view === "chat" ? <ChatLines table={table} /> : <Screens table={table} link={screenLink} />}
      </Dialog>
    );
  }
  if (view) {
    return (
      <FormDialog
        title={nameOf(table)}
        action={t(view)}
        submit={() => answers[view]().then(reload)}
        onClose={onClose}
      >
        <p>{t(`${view}Why`)}</p>
      </FormDialog>
    );
  }

  const edit = (change: Partial<TableEdit>) => task.run(() => editTable(table, change).then(reload));
  const views = [
    table.setup.shoe === "real" && "dealers",
    "screens",
    "streams",
    "edit",
    "chat",
    table.code ? "makePublic" : "makePrivate",
    table.code !== null && "newCode",
    table.shoe_number !== null && !table.shoe_ending && "endShoe",
    table.status !== "closed" && "close",
  ] as const;
  return (
    <Dialog title={nameOf(table)} onClose={onClose}>
      <div class="form">
        <Check
          label={t("chatOn")}
          hint={t("chatOnWhy")}
          checked={table.chat_on}
          onChange={() => edit({ chat_on: !table.chat_on })}
        />
        <Check
          label={t("locked")}
          hint={t("lockedWhy")}
          checked={table.locked}
          onChange={() => edit({ locked: !table.locked })}
        />
        <Problem problem={task.problem} />
        <div class="console-controls">
          <a class="button" href={pageOf(table)} target="_blank" rel="noopener">
            {t("visit")}
          </a>
          <a
            class="button"
            href={pageOf(table, "/screen") + (screenLink.data ? new URL(screenLink.data.url).hash : "")}
            target="_blank"
            rel="noopener"
          >
            {t("screen")}
          </a>
          {views.map(
            (name) =>
              name && (
                <Button key={name} kind={name === "close" ? "danger" : "plain"} onClick={() => setView(name)}>
                  {t(name)}
                </Button>
              ),
          )}
        </div>
      </div>
    </Dialog>
  );
}
