import { chips, signedChips } from "../../i18n/format";
import { t as club } from "../../locales/en/club";
import { t as company } from "../../locales/en/company";
import { t } from "../../locales/en/table";
import { totalOf } from "../../state/stakes";
import { Button } from "../../ui/Button";
import { Chip } from "../../ui/Chip";
import { Icon } from "../../ui/Icon";
import { Net } from "../../ui/Payout";
import { SecretBet } from "../tournament/table/parts";
import { Receipt } from "./Receipt";
import { type AtTable, dealIsFarOff, payoutOn, type Seat } from "./seat";
import { Welcome } from "./Welcome";
import "./Dock.css";

function Tray({ seat }: { seat: Seat }) {
  return (
    <fieldset class="tray">
      <legend class="spoken">{t("chipValue")}</legend>
      {seat.tray.value.map((value) => (
        <label key={value} data-short={value > seat.betting.balance.value || undefined}>
          <input
            type="radio"
            name="chip"
            aria-label={chips(value)}
            checked={value === seat.chip.value}
            onChange={() => seat.choose(value)}
          />
          <Chip value={value} />
        </label>
      ))}
    </fieldset>
  );
}

function Action({
  name,
  can,
  seat,
}: {
  name: "undo" | "clear" | "repeat" | "double";
  can: boolean;
  seat: Seat;
}) {
  return (
    <button
      type="button"
      class={`action action-${name}`}
      aria-disabled={!can}
      onClick={() => seat.betting[name]()}
    >
      <Icon name={name} />
      {t(name)}
    </button>
  );
}

function Deal({ seat, table }: AtTable) {
  const { asked_deal, seated, round } = table.crowd;
  const open = seat.betting.open.value;
  const turning = seat.faceDown.value.length > 0;
  const inTurns = table.leaderboard?.betting === "turns";
  if (!turning && dealIsFarOff(table) && !(open && seat.asking.deal.value)) {
    const total = chips(totalOf(seat.betting.onFelt.value));
    return (
      <div class="wallet dock-total">
        <span>{company("totalBet")}</span>{" "}
        <b translate={false} style={{ "--characters": total.length }}>
          {total}
        </b>
      </div>
    );
  }
  return (
    <Button
      kind="primary"
      class="dock-deal"
      data-once
      aria-disabled={!open && !turning}
      aria-pressed={turning ? undefined : open && seat.asking.deal.value}
      onClick={seat.advance}
    >
      {t(turning ? "turn" : inTurns ? "done" : "deal")}
      {open && !inTurns && seated > 1 && !dealIsFarOff(table) && (
        <small> {`${round === table.round ? asked_deal : 0}/${seated}`}</small>
      )}
    </Button>
  );
}

/** `OutOfChips` shows the way on for a player who cannot meet the minimum. */
function OutOfChips({ seat, table }: AtTable) {
  const off = table.club.fresh_stacks === 0;
  if (off || table.starting_balance < table.min_bet) {
    return (
      <div class="dock-broke">
        <span>{off ? club("noFreshStacks") : t("minimumTooHigh", { min: chips(table.min_bet) })}</span>
        <a class="button button-primary" href="/">
          {t("allTables")}
        </a>
      </div>
    );
  }
  return (
    <div class="dock-broke">
      <span>{t("outOfChips")}</span>
      <Button kind="primary" data-once onClick={() => seat.store.send({ type: "fresh_stack" })}>
        {t("freshStack")}
      </Button>
    </div>
  );
}

/** `Dock` shows the rail under the player's thumb: their chips and what they can do, or the way to sit down. */
export function Dock({ seat, table }: AtTable) {
  if (!table.you) return <Welcome seat={seat} table={table} />;
  const { betting } = seat;
  const balance = chips(betting.balance.value);
  const net = seat.sitting.net.value;
  const paid = payoutOn(table);
  const broke =
    !table.tournament &&
    table.you.balance < table.min_bet &&
    !totalOf(betting.stakes.value) &&
    !betting.waiting.value;
  return (
    <div class="dock dock-seated">
      <div class="wallet wallet-balance">
        <span>{t("balance")}</span>{" "}
        <b
          class={betting.waiting.value ? "soft" : undefined}
          translate={false}
          style={{ "--characters": balance.length }}
        >
          {balance}
        </b>
      </div>
      {broke ? (
        <OutOfChips seat={seat} table={table} />
      ) : (
        <div class="dock-chips">
          <Action seat={seat} name="undo" can={betting.canUndo.value} />
          <Tray seat={seat} />
          <Action seat={seat} name="clear" can={betting.canChange.value} />
        </div>
      )}
      <div class="dock-moves">
        <Action seat={seat} name="repeat" can={betting.canRepeat.value} />
        <Deal seat={seat} table={table} />
        <Action seat={seat} name="double" can={betting.canChange.value} />
      </div>
      {table.leaderboard?.betting === "turns" ? (
        <div class="dock-secret">
          <SecretBet seat={seat} table={table} />
        </div>
      ) : (
        <button
          type="button"
          class="wallet wallet-net"
          title={t("sinceSitting")}
          onClick={() => seat.show("result")}
        >
          <span>
            {t("net")} <span class="spoken">{t("sinceSitting")}</span>
          </span>{" "}
          <b translate={false} style={{ "--characters": signedChips(net).length }}>
            <Net amount={net} />
          </b>
        </button>
      )}
      {paid && <Receipt bets={paid.bets} />}
    </div>
  );
}
