import { useId, useState } from "preact/hooks";
import { navigate, query } from "../../address";
import { chips } from "../../i18n/format";
import { personName, variantName } from "../../i18n/wording";
import { t as sections } from "../../locales/en/console";
import { t } from "../../locales/en/consoleTables";
import { t as real } from "../../locales/en/realCards";
import { api } from "../../net/api";
import type { HostedTable, Overview } from "../../protocol/console";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Check, FormDialog } from "../../ui/forms/Form";
import { Problem, useTask } from "../../ui/forms/Task";
import { Invite } from "../../ui/Invite";
import { editTable, nameOf, pageOf } from "./hosted";
import { Manage } from "./Manage";
import { changesIn, SetupFields } from "./SetupFields";

/** An invitation is asked for with the key in the page's address, so the address is what opens it. */
function invite(table?: HostedTable): void {
  const key = table?.code ? `&key=${table.code}` : "";
  navigate(table ? `/console?invite=${table.id}${key}` : "/console", { replace: true });
}

function MissedSeeds({ table }: { table: HostedTable }) {
  return (
    <details class="console-more" open={table.missed_seeds.length <= 3}>
      <summary>{t("missedSeeds")}</summary>
      <ul class="bullets">
        {table.missed_seeds.map(({ player, missing, barred }) => (
          <li key={player.id}>
            <bdi>{personName(player)}</bdi> #{player.tag} · {t("missedRounds", { count: missing })}
            {barred && ` · ${t("missedBarred")}`}
          </li>
        ))}
      </ul>
    </details>
  );
}

function TableCard({ table, reload }: { table: HostedTable; reload: () => void }) {
  const [managing, setManaging] = useState(false);
  const task = useTask();
  const heading = useId();
  const { setup, status } = table;
  const facts = [
    variantName(setup.variant),
    setup.shoe === "blind" && t("blindShoe"),
    setup.scoreboard
      ? real("scoreboard")
      : t("limits", { min: chips(setup.min_bet), max: chips(setup.max_bet) }),
    t("seated", { count: table.seated }),
    table.shoe_number && t("shoe", { number: table.shoe_number }),
  ];
  const toggle = () => editTable(table, { status: status === "open" ? "paused" : "open" }).then(reload);
  return (
    <section class="panel console-table" aria-labelledby={heading}>
      <h3 id={heading}>
        <a href={pageOf(table)} target="_blank" rel="noopener">
          {nameOf(table)}
        </a>
      </h3>
      <p class="console-badges">
        <span data-tone={status}>{t(status)}</span>
        {status !== "open" && table.phase !== "paused" && <span>{t("finishing")}</span>}
        {table.code && <span>{t("privateBadge")}</span>}
        {table.locked && <span>{t("lockedBadge")}</span>}
        {!table.chat_on && <span>{t("chatOff")}</span>}
      </p>
      <p class="soft">{facts.filter(Boolean).join(" · ")}</p>
      {table.shoe_ending && <p class="console-pending">{t("shoeEnding")}</p>}
      {table.rules_waiting && <p class="console-pending">{t("rulesWaiting")}</p>}
      {table.missed_seeds.length > 0 && <MissedSeeds table={table} />}
      <Problem problem={task.problem} />
      <div class="form-buttons">
        {status !== "closed" && <Button onClick={() => invite(table)}>{t("invite")}</Button>}
        <Button onClick={() => task.run(toggle)}>
          {t(status === "open" ? "pause" : status === "paused" ? "resume" : "reopen")}
        </Button>
        <Button onClick={() => setManaging(true)}>{t("manage")}</Button>
      </div>
      {managing && (
        <Manage table={table} reload={reload} invite={invite} onClose={() => setManaging(false)} />
      )}
    </section>
  );
}

export function Tables({ overview, reload }: { overview: Overview; reload: () => void }) {
  const [creating, setCreating] = useState(false);
  const invited = overview.tables.find(({ id }) => id === query("invite"));
  const create = async (fields: FormData) => {
    const order = { setup: changesIn(fields, overview.defaults), private: fields.has("private") };
    invite(await api<HostedTable>("/api/console/tables", "POST", order));
    reload();
  };
  return (
    <>
      <div class="console-heading">
        <h2>{sections("tables")}</h2>
        <Button kind="primary" onClick={() => setCreating(true)}>
          {t("newTable")}
        </Button>
      </div>
      <div class="console-tables">
        {overview.tables.map((table) => (
          <TableCard key={table.id} table={table} reload={reload} />
        ))}
      </div>
      {creating && (
        <FormDialog
          title={t("newTable")}
          action={t("create")}
          submit={create}
          onClose={() => setCreating(false)}
        >
          <SetupFields setup={overview.defaults} isNew>
            <Check name="private" label={t("private")} hint={t("privateWhy")} />
          </SetupFields>
        </FormDialog>
      )}
      {invited && (
        <Dialog title={t("inviteTo", { name: nameOf(invited) })} onClose={() => invite()}>
          <Invite id={invited.id} />
        </Dialog>
      )}
    </>
  );
}
