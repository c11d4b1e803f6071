import { useRef, useState } from "preact/hooks";
import { chips } from "../../i18n/format";
import { t } from "../../locales/en/console";
import { api } from "../../net/api";
import { usePolled } from "../../net/usePolled";
import type { Page } from "../../protocol/api";
import { type HostedPlayer, MAX_GRANT, type PlayerEdit } from "../../protocol/console";
import { CHIP } from "../../protocol/rules";
import { Dialog } from "../../ui/Dialog";
import { Check, Field, Form } from "../../ui/forms/Form";
import { Problem, useTask } from "../../ui/forms/Task";
import { Net } from "../../ui/Payout";
import { Empty, Loaded } from "../../ui/States";
import { numberIn } from "./numbers";

const PLAYERS_SHOWN = 100;
const USUAL_GRANT = 500;
const GRANTS = { scale: CHIP, min: 1, max: MAX_GRANT / CHIP, decimals: 0 };

function PlayerDialog({
  opened,
  reload,
  onClose,
}: {
  opened: HostedPlayer;
  reload: () => void;
  onClose: () => void;
}) {
  const [player, setPlayer] = useState(opened);
  const [given, setGiven] = useState(0);
  const task = useTask();
  const route = `/api/console/players/${player.id}`;
  const show = (changed: HostedPlayer) => {
    setPlayer(changed);
    reload();
  };
  const edit = (change: Partial<PlayerEdit>) =>
    task.run(() => api<HostedPlayer>(route, "PATCH", change).then(show));
  const give = async (fields: FormData) => {
    const amount = numberIn(String(fields.get("amount")), t("amount"), GRANTS);
    show(await api<HostedPlayer>(`${route}/grants`, "POST", { amount }));
    setGiven(given + amount);
  };
  return (
    <Dialog title={`${player.name} #${player.tag}`} onClose={onClose}>
      <p role="status">
        {t("chips", { amount: chips(player.balance) })}{" "}
        {given > 0 && <span class="good console-given">{t("given", { amount: chips(given) })}</span>}
      </p>
      <Form action={t("give")} submit={give}>
        <Field label={t("amount")} hint={t("amountHint")}>
          {(control) => (
            <input
              {...control}
              name="amount"
              inputMode="numeric"
              autocomplete="off"
              defaultValue={String(USUAL_GRANT)}
              required
            />
          )}
        </Field>
      </Form>
      <div class="form console-sanctions">
        <Check
          label={t("mute")}
          hint={t("muteWhy")}
          checked={player.muted}
          onChange={() => edit({ muted: !player.muted })}
        />
        <Check
          label={t("ban")}
          hint={t("banWhy")}
          checked={player.banned}
          onChange={() => edit({ banned: !player.banned })}
        />
        <Problem problem={task.problem} />
      </div>
    </Dialog>
  );
}

function PlayerRow({ player, onOpen }: { player: HostedPlayer; onOpen: () => void }) {
  return (
    <button type="button" class="console-player" aria-haspopup="dialog" onClick={onOpen}>
      <span>
        <b>
          <bdi>{player.name}</bdi>
        </b>{" "}
        <span class="soft">#{player.tag}</span>
        <span class="console-badges">
          {player.here && <span data-tone="open">{t("here")}</span>}
          {player.muted && <span data-tone="paused">{t("muted")}</span>}
          {player.banned && <span data-tone="closed">{t("banned")}</span>}
        </span>
      </span>
      <span class="number">
        {t("chips", { amount: chips(player.balance) })}
        <small>
          {t("tonight")} <Net amount={player.evening_net} />
        </small>
      </span>
    </button>
  );
}

export function Players() {
  const [search, setSearch] = useState("");
  const [here, setHere] = useState(false);
  const [opened, setOpened] = useState<HostedPlayer>();
  const found = usePolled<Page<HostedPlayer>>(
    `/api/console/players?limit=${PLAYERS_SHOWN}&here=${here}&search=${encodeURIComponent(search)}`,
  );
  // The last list stays up while the next letter's is on its way.
  const latest = useRef(found.data);
  if (found.data || found.failure) latest.current = found.data;
  return (
    <section class="panel">
      <h2 class="spoken">{t("players")}</h2>
      <div class="form console-search">
        <Field label={t("search")}>
          {(control) => (
            <input
              {...control}
              type="search"
              maxLength={100}
              value={search}
              onInput={(event) => setSearch(event.currentTarget.value)}
            />
          )}
        </Field>
        <Check label={t("onlyHere")} checked={here} onChange={() => setHere(!here)} />
      </div>
      <Loaded answer={{ ...found, data: latest.current }}>
        {({ items, next }) => (
          <>
            {!items.length && <Empty>{t(search || here ? "noMatch" : "nobody")}</Empty>}
            <ul class="rows">
              {items.map((player) => (
                <li key={player.id}>
                  <PlayerRow player={player} onOpen={() => setOpened(player)} />
                </li>
              ))}
            </ul>
            {next && <p class="soft">{t("newest", { count: items.length })}</p>}
          </>
        )}
      </Loaded>
      {opened && <PlayerDialog opened={opened} reload={found.reload} onClose={() => setOpened(undefined)} />}
    </section>
  );
}
