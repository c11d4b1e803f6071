/** This file holds the witness's checks of a player's own stakes and payouts. */
import { finding } from "./findings";
import { type PaidBet, settle } from "./pays";
import { addOnce, finishedCoup, type OwnBet, type ShoeRecord } from "./shoeRecord";

type Accepted = NonNullable<OwnBet["accepted"]>;

interface Payout {
  bets: readonly PaidBet[];
  balance: number;
  balance_version: number;
}

export function seeAccepted(shoeRecord: ShoeRecord, bet: OwnBet, accepted: Accepted): void {
  const first = bet.accepted;
  bet.latest_revision = Math.max(bet.latest_revision, accepted.revision);
  if (first === null || accepted.revision > first.revision) bet.accepted = accepted;
  if (first === null || accepted.revision < first.revision) return;
  const [says, should] = [spell(accepted.stakes), spell(first.stakes)];
  if (says === should) return;
  if (accepted.revision === first.revision) {
    addOnce(shoeRecord.failures, finding("changed", bet.round, "stakes", says, should));
  } else if (shoeRecord.rounds[bet.round]?.card_0 !== undefined) {
    // A change that is first told once cards are out may be a late answer, or a winning bet called off.
    addOnce(shoeRecord.cautions, finding("stake_differs", bet.round, "stakes", says, should));
  }
}

export function seePayout(shoeRecord: ShoeRecord, bet: OwnBet, payout: Payout): void {
  const bets = payout.bets.map(({ spot, stake, returned, commission }) => ({
    spot,
    stake,
    returned,
    commission,
  }));
  bet.paid ??= { bets, balance_version: payout.balance_version };
  const [says, should] = [spellPaid(bets), spellPaid(bet.paid.bets)];
  if (says !== should) addOnce(shoeRecord.failures, finding("changed", bet.round, "payout", says, should));
  holdStakes(shoeRecord, bet, bets);
  const coup = finishedCoup(shoeRecord.rounds[bet.round]);
  const { rules } = shoeRecord.facts;
  if (coup === null || rules === undefined) return;
  for (const paid of bets) {
    const owed = settle(paid.spot, paid.stake, coup, JSON.parse(rules));
    for (const field of ["returned", "commission"] as const) {
      if (owed && paid[field] !== owed[field]) {
        addOnce(shoeRecord.failures, {
          ...finding("mispaid", bet.round, field, paid[field], owed[field]),
          bet: paid.spot,
        });
      }
    }
  }
}

/** When the payout is the only change since the bet, the balance must have grown by just that. */
export function checkBalance(shoeRecord: ShoeRecord, bet: OwnBet, payout: Payout): void {
  const { round, accepted } = bet;
  const returned = payout.bets.reduce((sum, paid) => sum + paid.returned, 0);
  if (accepted === null || returned === 0 || payout.balance_version !== accepted.balance_version + 1) return;
  const owed = accepted.balance + returned;
  if (payout.balance === owed) bet.credited = true;
  else addOnce(shoeRecord.failures, finding("wrong_balance", round, "balance", payout.balance, owed));
}

/**
 * `holdStakes` compares the settled stakes with the last that this browser saw accepted.
 *
 * Another device, or a bet whose answer was lost, can change a stake unseen. A difference is a failure only
 * if the browser watched to the end and the balance shows no change in between.
 */
export function holdStakes(shoeRecord: ShoeRecord, bet: OwnBet, settled: readonly PaidBet[]): void {
  const { accepted, paid } = bet;
  if (accepted === null) return;
  const says = spell(Object.fromEntries(settled.map(({ spot, stake }) => [spot, stake])));
  const should = spell(accepted.stakes);
  if (says === should) return;
  const isLatest = accepted.revision >= bet.latest_revision;
  const certain =
    isLatest && bet.watched && (paid === null || paid.balance_version <= accepted.balance_version + 1);
  if (certain) addOnce(shoeRecord.failures, finding("stake_changed", bet.round, "stakes", says, should));
  else addOnce(shoeRecord.cautions, finding("stake_differs", bet.round, "stakes", says, should));
}

export function spellPaid(bets: readonly PaidBet[]): string {
  return spell(
    Object.fromEntries(bets.map((bet) => [bet.spot, `${bet.stake}/${bet.returned}/${bet.commission}`])),
  );
}

function spell(bySpot: Record<string, number | string>): string {
  const parts = Object.entries(bySpot).map(([spot, value]) => `${spot} ${value}`);
  return parts.sort().join(", ") || "–";
}
