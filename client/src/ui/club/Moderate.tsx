import { t } from "../../locales/en/moderation";
import { type ApiFailure, api } from "../../net/api";
import { useAnswer } from "../../net/useAnswer";
import type { ModeratedPlayer, PlayerEdit } from "../../protocol/console";
import type { Person } from "../../protocol/parts";
import type { ChatLine } from "../../protocol/socket";
import { Check, Form, Input } from "../forms/Form";
import { Problem, useTask } from "../forms/Task";
import { Loaded } from "../States";
import "./Moderate.css";

/** `DeleteLine` shows a line of chat, and asks whether to delete it. */
export function DeleteLine({
  table,
  line,
  onDeleted,
}: {
  table: string;
  line: ChatLine;
  onDeleted: () => void;
}) {
  const route = `/api/moderation/tables/${table}/chat/${line.id}`;
  // A ban or another moderator may have removed the line first.
  const remove = () =>
    api(route, "DELETE").catch((failure: ApiFailure) => {
      if (failure.code !== "not_found") throw failure;
    });
  return (
    <Form action={t("deleteLine")} danger submit={() => remove().then(onDeleted)}>
      <p class="moderate-line" dir="auto">
        {line.text}
      </p>
      <p class="soft">{t("deleteLineWhy")}</p>
    </Form>
  );
}

/** `Sanctions` shows all that a moderator may do to a player. */
export function Sanctions({ player, onChanged }: { player: ModeratedPlayer; onChanged: () => void }) {
  const task = useTask();
  const edit = (change: Partial<PlayerEdit>) =>
    api(`/api/moderation/players/${player.id}`, "PATCH", change).then(onChanged);
  return (
    <div class="form sanctions">
      <Check
        label={t("mute")}
        hint={t("muteWhy")}
        checked={player.muted}
        onChange={() => task.run(() => edit({ muted: !player.muted }))}
      />
      <Check
        label={t("ban")}
        hint={t("banWhy")}
        checked={player.banned}
        onChange={() => task.run(() => edit({ banned: !player.banned }))}
      />
      <Problem problem={task.problem} />
      <Form action={t("rename")} submit={(fields) => edit({ name: String(fields.get("name")) })}>
        <Input label={t("name")} hint={t("nameHint")} name="name" defaultValue={player.name} required />
      </Form>
    </div>
  );
}

interface Props {
  person: Person;
  /** `line` is the one at `table` that opened the dialog, if any. */
  line?: ChatLine;
  table?: string;
  onClose: () => void;
}

/** `Moderate` is the inside of the dialog that a name or a line opens at a table. */
export function Moderate({ person, line, table, onClose }: Props) {
  const found = useAnswer<ModeratedPlayer>(`/api/moderation/players/${person.id}`);
  return (
    <Loaded answer={found}>
      {(player) => (
        <>
          <p role="status">
            <b>
              <bdi>{player.name}</bdi>
            </b>
          </p>
          {line && table && !player.banned && <DeleteLine table={table} line={line} onDeleted={onClose} />}
          <Sanctions player={player} onChanged={found.reload} />
        </>
      )}
    </Loaded>
  );
}
