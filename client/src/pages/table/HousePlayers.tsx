import { t } from "../../locales/en/housePlayers";
import { api } from "../../net/api";
import type { Table } from "../../state/reduce";
import { Button } from "../../ui/Button";
import { Problem, useTask } from "../../ui/forms/Task";
import { mayAddHousePlayers, tablePath } from "./seat";
import "./HousePlayers.css";

/** `HousePlayers` brings them for someone who is alone, and sends them away. `inSeats` draws only the offer. */
export function HousePlayers({ table, inSeats }: { table: Table; inSeats?: boolean }) {
  const task = useTask();
  const here = table.crowd.house_players;
  if (!table.you || !(here || mayAddHousePlayers(table))) return null;
  const ask = () => task.run(() => api(`/api${tablePath(table, "house-players")}`, here ? "DELETE" : "PUT"));
  return (
    <div class={inSeats ? "house-offer" : "house-players"}>
      {here && <p class="soft">{t("why")}</p>}
      <Button data-once aria-disabled={task.busy} onClick={ask}>
        {t(here ? "sendAway" : "add")}
      </Button>
      <Problem problem={task.problem} />
    </div>
  );
}
