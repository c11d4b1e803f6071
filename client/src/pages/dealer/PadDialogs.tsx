import { withKey } from "../../address";
import { t } from "../../locales/en/dealer";
import { api } from "../../net/api";
import { MAX_REASON_CHARACTERS } from "../../protocol/dealer";
import { remembered } from "../../remembered";
import type { Table } from "../../state/reduce";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Check, Form, FormDialog, Input } from "../../ui/forms/Form";
import { Problem, useTask } from "../../ui/forms/Task";
import { LanguageSwitch } from "../../ui/Shell";

const REASONS = ["misdeal", "exposed", "lateBet"] as const;
const KEYS = ["keysRank", "keysSuit", "keysEnter", "keysBack", "keysMore"] as const;

/** `training` hides each ruling until it is asked for. */
export const training = remembered("padTraining", false);

interface Props {
  table: Table;
  onClose: () => void;
}

/** `round` is fixed when the dialog opens, so a round that has taken its place is never voided. */
export function VoidDialog({ table, round, onClose }: Props & { round: string }) {
  const task = useTask();
  const submit = (reason: string) =>
    api(`/api/dealer/rounds/${round}/void`, "POST", { reason }).then(onClose);
  return (
    <Dialog title={t("voidTitle")} onClose={onClose}>
      <p>{t(table.scoreboard ? "voidWhyScoreboard" : "voidWhy")}</p>
      <div class="pad-reasons">
        {REASONS.map((reason) => (
          <Button key={reason} kind="danger" onClick={() => task.run(() => submit(t(reason)))}>
            {t(reason)}
          </Button>
        ))}
      </div>
      <Problem problem={task.problem} />
      <Form action={t("voidIt")} danger submit={(fields) => submit(String(fields.get("reason")))}>
        <Input label={t("otherReason")} name="reason" maxLength={MAX_REASON_CHARACTERS} required />
      </Form>
    </Dialog>
  );
}

export function EndShoeDialog({ table, onClose }: Props) {
  const submit = () => api(`/api/dealer/tables/${encodeURIComponent(table.table)}/shoe`, "DELETE");
  return (
    <FormDialog title={t("endShoe")} action={t("endShoe")} submit={submit} onClose={onClose}>
      <p>{t("endShoeWhy")}</p>
    </FormDialog>
  );
}

export function MenuDialog({ table, onClose }: Props) {
  const page = `/tables/${encodeURIComponent(table.table)}`;
  return (
    <Dialog title={t("title")} onClose={onClose}>
      <div class="pad-menu">
        <Check
          label={t("training")}
          hint={t("trainingWhy")}
          checked={training.value}
          onChange={() => {
            training.value = !training.value;
          }}
        />
        <p>
          <a class="button" href={withKey(`${page}/screen`)}>
            {t("bigScreen")}
          </a>
          <a class="button" href={withKey(`${page}/history`)}>
            {t("history")}
          </a>
          <a class="button" href="/drill">
            {t("drill")}
          </a>
          <LanguageSwitch />
        </p>
        <h3>{t("keys")}</h3>
        <ul class="bullets soft">
          {KEYS.map((key) => (
            <li key={key}>{t(key)}</li>
          ))}
        </ul>
      </div>
    </Dialog>
  );
}
