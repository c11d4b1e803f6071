import { t } from "../../locales/en/table";
import { type AtTable, resultOn } from "./seat";
import { advice, commentary } from "./sentences";
import "./Commentary.css";

/** `Commentary` shows the one line that says what is happening and why. */
export function Commentary({ seat: { store, betting, asking }, table }: AtTable) {
  const lost = store.connection.value === "lost";
  const withChange = betting.takingBack.value ? "connectingWithReturn" : "connectingWithBet";
  const trouble = lost ? t(betting.waiting.value ? withChange : "connecting") : table.stalled && t("stalled");
  const { what, why } = commentary(table);
  const hint = betting.open.value && advice(table, betting.canChange.value, asking.deal.value);
  return (
    <div class="commentary" role="status" data-winner={resultOn(table)?.winner}>
      {trouble ? (
        <span class="commentary-trouble">{trouble}</span>
      ) : (
        <>
          {what && <strong>{what}</strong>} {(hint || why) && <span>{hint || why}</span>}
        </>
      )}
    </div>
  );
}
