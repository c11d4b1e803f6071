"""Judging a bet by the protocol's rules, in the protocol's order."""

from typing import Any, NamedTuple

from baccarat.protocol.parts import MAX_AMOUNT, Stakes
from baccarat.protocol.socket import Bet, RejectionCode
from baccarat.rules.bets import CHIP, MAIN_SPOTS, Spot

# This limit leaves room for the largest wins at every table at once, so that no settlement can overflow.
MAX_BALANCE_TO_BET = MAX_AMOUNT // 2


class RoundTerms(NamedTuple):
    is_open: bool
    spots: list[Spot]
    min_bet: int
    max_bet: int
    max_side_bet: int


class Placed(NamedTuple):
    """A player's last accepted bet in a round. Its stakes are in the order of the table's spots."""

    revision: int
    stakes: Stakes
    total: int
    secret: bool = False


class Entry(NamedTuple):
    """How a player stands at a tournament's table."""

    playing: bool
    in_turns: bool
    has_turn: bool
    secret_bets_left: int


class Rejection(NamedTuple):
    code: RejectionCode
    message: str


NO_BET = Placed(0, {}, 0)


def judge_bet(
    bet: Bet,
    terms: RoundTerms | None,
    before: Placed,
    balance: int | None,
    barred: bool,
    entry: Entry | None = None,
) -> Placed | Rejection:
    """Return the bet that stands after `bet`, which is `before` itself if `bet` only repeats it.

    `terms` is None unless the bet names the table's latest round. `balance` is None if the player has no
    wallet at the table. Only a tournament's table has an `entry`.
    """
    if barred:
        return Rejection("not_signed_in", "This account may not bet.")
    if entry and not entry.playing:
        return Rejection("not_entered", "Only those who are still in at this table may bet.")
    if terms is None:
        return Rejection("betting_closed", "That is not the round in play.")
    if balance is None:
        return Rejection("insufficient_funds", "You have no chips at this table.")
    stakes: dict[Any, Any] = {
        spot: stake for spot, stake in bet.stakes.items() if stake != 0 or type(stake) is not int
    }
    are_integers = set(map(type, stakes.values())) <= {int}
    secret = bet.secret and entry is not None and entry.in_turns
    if (
        0 < bet.revision == before.revision
        and are_integers
        and (stakes, secret) == (before.stakes, before.secret)
    ):
        return before
    if not terms.is_open:
        return Rejection("betting_closed", "Betting on this round has closed.")
    if entry and entry.in_turns and not entry.has_turn:
        return Rejection("not_your_turn", "It is not your turn to bet.")
    if entry and secret and entry.secret_bets_left < 1:
        return Rejection("no_secret_bets", "You have no secret bets left in this stage.")
    if bet.revision <= before.revision:
        return Rejection("stale", f"The revision must be above {before.revision}, the last one accepted.")
    if any(spot not in terms.spots for spot in stakes):
        return Rejection("unknown_spot", f"The spots at this table are {', '.join(terms.spots)}.")
    if not are_integers or any(stake < 0 or stake % CHIP for stake in stakes.values()):
        return Rejection("invalid_stake", f"A stake is whole chips: an integer that is a multiple of {CHIP}.")
    if stakes and min(stakes.values()) < terms.min_bet:
        return Rejection("below_minimum", f"The minimum on a spot is {terms.min_bet // CHIP}.")
    for spot, stake in stakes.items():
        maximum = terms.max_bet if spot in MAIN_SPOTS else terms.max_side_bet
        if stake > maximum:
            return Rejection("above_maximum", f"The maximum on {spot} is {maximum // CHIP}.")
    total = sum(stakes.values())
    if total and balance > MAX_BALANCE_TO_BET:
        return Rejection("above_maximum", "This balance is too large to win any more.")
    if total - before.total > balance:
        return Rejection("insufficient_funds", "You do not have enough chips for that.")
    return Placed(bet.revision, {spot: stakes[spot] for spot in terms.spots if spot in stakes}, total, secret)
