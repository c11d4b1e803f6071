import { withKey } from "../../address";
import type { LiveWitness } from "../../fairness/witness/live";
import { t as real } from "../../locales/en/realCards";
import { t } from "../../locales/en/table";
import { isReal, slipNote } from "../../state/realCards";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { WitnessMark } from "../../ui/witness/WitnessMark";
import { Burn } from "./Stage";
import { type AtTable, shareOfShoe } from "./seat";
import { burnSentence } from "./sentences";
import "./Shoe.css";

/**
 * `ShoeLine` shows the top edge of the felt: how far the shoe has gone, whether it checks out, and how many
 * people are here.
 */
export function ShoeLine({ seat, table, witness }: AtTable & { witness: LiveWitness }) {
  const { cards_left, crowd } = table;
  const { left, cut } = shareOfShoe(table);
  const inPlay = table.phase !== "paused" && table.round !== null;
  const leaving = inPlay && table.status !== "open" && t(table.status === "paused" ? "pausing" : "closing");
  const asked =
    crowd.asked_new_shoe > 0 && t("askedNewShoe", { asked: crowd.asked_new_shoe, seated: crowd.seated });
  const flag = leaving || (table.phase === "betting" && asked);
  return (
    <div class="shoe-line">
      <button type="button" class="shoe-side" onClick={() => seat.show("shoe")}>
        <span class="shoe-gauge" style={{ "--left": left, "--cut": cut }} />
        {table.last_hand && !table.tournament && table.phase !== "betting" ? (
          <b class="shoe-last">{t("lastHand")}</b>
        ) : (
          <span>{cards_left === null ? t("newShoe") : t("cardsLeft", { count: cards_left })}</span>
        )}
      </button>
      {isReal(table) && witness.status.value.mark !== "failed" ? (
        <span class="shoe-person" role="status" data-slip={slipNote(table) !== null}>
          {slipNote(table) ?? real("byPerson")}
        </span>
      ) : (
        <WitnessMark witness={witness} />
      )}
      <button type="button" class="shoe-side" onClick={() => seat.show("people")}>
        <Icon name="people" />
        {t("seated", { count: crowd.seated })}
      </button>
      {flag && (
        <p class="shoe-flag" role="status">
          {flag}
        </p>
      )}
    </div>
  );
}

export function ShoeDetails({ seat, table }: AtTable) {
  const { rules, crowd } = table;
  return (
    <div class="shoe-details">
      <p>
        {table.shoe_number && t("shoeNumber", { number: table.shoe_number, decks: rules.decks })}{" "}
        {isReal(table) ? real("unproved") : t("cutCardAt", { behind: rules.cut_card })}
      </p>
      {table.burn.length > 0 && (
        <>
          <h3>{t("burn")}</h3>
          <Burn table={table} />
          <p class="soft">{burnSentence(table)}</p>
        </>
      )}
      {table.you && !table.tournament && table.shoe && !isReal(table) && table.phase !== "waiting" && (
        <>
          <p>
            <Button aria-pressed={seat.asking.newShoe.value} onClick={() => seat.asking.toggleNewShoe()}>
              {t("askNewShoe")} · {crowd.asked_new_shoe}/{crowd.seated}
            </Button>
          </p>
          <p class="soft">{t("newShoeWhen")}</p>
        </>
      )}
      {table.previous_shoe && <a href={withKey(`/shoes/${table.previous_shoe}`)}>{t("previousShoe")}</a>}
    </div>
  );
}
