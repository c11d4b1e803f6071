import { useState } from "preact/hooks";
import { dateTime } from "../../i18n/format";
import { t } from "../../locales/en/account";
import { api } from "../../net/api";
import { useAnswer } from "../../net/useAnswer";
import type { NewBotToken, BotTokens as Tokens } from "../../protocol/account";
import { Button } from "../../ui/Button";
import { Copyable } from "../../ui/Copyable";
import { Dialog } from "../../ui/Dialog";
import { Form, Input } from "../../ui/forms/Form";
import { Offer } from "../../ui/forms/Offer";
import { Problem, useTask } from "../../ui/forms/Task";
import { Loaded } from "../../ui/States";

function NewToken({ onMade, onClose }: { onMade: () => void; onClose: () => void }) {
  const [made, setMade] = useState<NewBotToken>();
  const make = async (fields: FormData) => {
    setMade(await api<NewBotToken>("/api/me/tokens", "POST", Object.fromEntries(fields)));
    onMade();
  };
  return (
    <Dialog title={t("makeToken")} onClose={onClose}>
      {made ? (
        <>
          <p role="alert">{t("tokenOnce")}</p>
          <Copyable label={t("token")} value={made.token} />
        </>
      ) : (
        <Form action={t("makeToken")} submit={make} onCancel={onClose}>
          <Input label={t("botName")} name="name" required />
        </Form>
      )}
    </Dialog>
  );
}

export function BotTokens() {
  const tokens = useAnswer<Tokens>("/api/me/tokens");
  const [making, setMaking] = useState(false);
  const task = useTask();
  const revoke = (id: string) => task.run(() => api(`/api/me/tokens/${id}`, "DELETE").finally(tokens.reload));
  return (
    <section class="panel">
      <h2>{t("bots")}</h2>
      <Offer action={t("makeToken")} why={t("botsWhy")} onClick={() => setMaking(true)} />
      <Problem problem={task.problem} />
      <Loaded answer={tokens}>
        {({ items }) => (
          <ul class="rows">
            {items.map(({ id, name, created_at }) => (
              <li key={id}>
                <div>
                  <bdi>{name}</bdi>
                  <small>{dateTime(created_at)}</small>
                </div>
                <Button kind="danger" aria-label={t("revokeName", { name })} onClick={() => revoke(id)}>
                  {t("revoke")}
                </Button>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      {making && <NewToken onMade={tokens.reload} onClose={() => setMaking(false)} />}
    </section>
  );
}
