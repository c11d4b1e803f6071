"""How many chips the bank gives a player, and when it refuses."""

from baccarat.errors import Refused
from baccarat.protocol.parts import MAX_AMOUNT

# This is far enough below the largest amount that a player can still bet and be paid.
MAX_BALANCE_BY_GRANT = MAX_AMOUNT // 4


def fresh_stack(balance: int, min_bet: int, stack: int, has_bets: bool) -> int:
    """Return the chips that bring a player who cannot meet `min_bet` back up to `stack`."""
    if balance >= min_bet:
        raise Refused("not_needed", "You can still meet this table's minimum.")
    if balance >= stack:
        raise Refused("not_needed", "You already have a full stack. Try a table with a lower minimum.")
    if has_bets:
        raise Refused("not_needed", "You still have chips on a table. Ask again when that round is over.")
    return stack - balance


def check_fresh_stacks(taken: int, most: int) -> None:
    if most == 0:
        raise Refused("no_fresh_stacks", "The host has turned fresh stacks off.")
    if taken >= most:
        raise Refused("no_fresh_stacks", f"You have had this evening's fresh stacks: the limit is {most}.")


def new_evening(balance: int, staked: int, stack: int) -> int:
    """Return the change that brings a player to `stack`. A bet in play stands as part of the stack."""
    if staked > stack:
        advice = "Someone has more than a whole stack on a table. Try again when that round is over."
        raise Refused("chips_in_play", advice, 409)
    return stack - staked - balance


def check_grant(balance: int, amount: int) -> None:
    if balance + amount > MAX_BALANCE_BY_GRANT:
        raise Refused("balance_too_large", "That player's balance is too large to add to.", 409)
