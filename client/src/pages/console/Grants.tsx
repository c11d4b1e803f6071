import { useState } from "preact/hooks";
import { chips, dateTime } from "../../i18n/format";
import { t } from "../../locales/en/console";
import { api } from "../../net/api";
import { useAnswer } from "../../net/useAnswer";
import type { Page } from "../../protocol/api";
import { type GrantMade, type HostedPlayer, MAX_GRANT } from "../../protocol/console";
import { CHIP } from "../../protocol/rules";
import { Button } from "../../ui/Button";
import { Form, FormDialog, Input } from "../../ui/forms/Form";
import { numberIn, whole } from "./numbers";

const USUAL_GRANT = 500;
const GRANTS_SHOWN = 10;
const GRANTS = whole(1, MAX_GRANT / CHIP, CHIP);

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** `Grants` shows a player's chips, the form that gives more, and the latest grants to take back. */
export function Grants({ player, onChanged }: { player: HostedPlayer; onChanged: () => void }) {
  const route = `/api/console/players/${player.id}/grants`;
  const grants = useAnswer<Page<GrantMade>>(`${route}?limit=${GRANTS_SHOWN}`);
  const [balance, setBalance] = useState(player.balance);
  // Only typing makes a new key, so a second tap, or a retry after a lost answer, gives nothing more.
  const [typed, setTyped] = useState({ text: String(USUAL_GRANT), key: newKey() });
  const [asking, setAsking] = useState<GrantMade>();
  const show = (changed: HostedPlayer) => {
    setBalance(changed.balance);
    grants.reload();
    onChanged();
  };
  const give = async () => {
    // A grant empties the field, which is what a second tap then finds.
    if (!typed.text) return;
    const amount = numberIn(typed.text, t("amount"), GRANTS);
    show(await api<HostedPlayer>(route, "POST", { amount }, { "idempotency-key": typed.key }));
    setTyped({ ...typed, text: "" });
  };
  return (
    <>
      <p role="status">{t("chips", { amount: chips(balance) })}</p>
      <Form action={t("give")} submit={give}>
        <Input
          label={t("amount")}
          hint={t("amountHint")}
          inputMode="numeric"
          value={typed.text}
          onInput={(event) => setTyped({ text: event.currentTarget.value, key: newKey() })}
        />
      </Form>
      <ul class="rows">
        {grants.data?.items.map((grant) => (
          <li key={grant.id}>
            <div>
              {t("given", { amount: chips(grant.amount) })}
              <small>{dateTime(grant.at)}</small>
            </div>
            {grant.taken_back === null ? (
              <Button
                aria-label={t("takeBackAmount", { amount: chips(grant.amount) })}
                onClick={() => setAsking(grant)}
              >
                {t("takeBack")}
              </Button>
            ) : (
              <span class="soft">{t("takenBack", { amount: chips(grant.taken_back) })}</span>
            )}
          </li>
        ))}
      </ul>
      {asking && (
        <FormDialog
          title={t("takeBack")}
          action={t("takeBack")}
          danger
          submit={() => api<HostedPlayer>(`/api/console/grants/${asking.id}`, "DELETE").then(show)}
          onClose={() => setAsking(undefined)}
        >
          <p>{t("takeBackWhy", { amount: chips(asking.amount) })}</p>
        </FormDialog>
      )}
    </>
  );
}
