import { useState } from "preact/hooks";
import { t } from "../../locales/en/table";
import { remembered } from "../../remembered";
import type { Table } from "../../state/reduce";
import { Dialog } from "../../ui/Dialog";
import { onDemand } from "../../ui/onDemand";

const EveningResults = onDemand(async () => (await import("../../ui/EveningResults")).EveningResults);

const seenEnd = remembered("eveningEnd", 0);

/** `EveningEnd` opens the podium once, for whoever is here when the evening ends or has played before. */
export function EveningEnd({ table: { evening, you } }: { table: Table }) {
  const [beforeArrival] = useState(you?.last_payout ? null : evening.ended_at);
  const end = evening.ended_at;
  if (end === null || end === beforeArrival || end === seenEnd.value) return null;
  const close = () => {
    seenEnd.value = end;
  };
  return (
    <Dialog title={t("eveningOver")} onClose={close}>
      <EveningResults evening={evening} />
    </Dialog>
  );
}
