"""A strategy's answer, judged as a table would judge it, in words for the strategy's author."""

from collections.abc import Mapping
from numbers import Integral
from reprlib import repr as brief

from baccarat.rules.bets import CHIP, SPOTS
from baccarat.strategy.faults import BadStakes
from baccarat.strategy.view import View


def check_stakes(answer: object, view: View) -> dict[str, int]:
    """Return the stakes in an answer without those of zero, or raise `BadStakes`."""
    if not isinstance(answer, Mapping):
        raise BadStakes(
            f"returned {brief(answer)}. It must return a dict such as {{'banker': 1000}}, or None"
        )
    stakes = {spot: int(stake) for spot, stake in answer.items() if _is_staked(spot, stake, view)}
    if (total := sum(stakes.values())) > view.balance:
        raise BadStakes(f"staked {_amount(total)}, which is more than its balance of {_amount(view.balance)}")
    return stakes


def _is_staked(spot: object, stake: object, view: View) -> bool:
    if isinstance(stake, bool) or not isinstance(stake, Integral):
        raise BadStakes(f"staked {brief(stake)} on {brief(spot)}. A stake is an integer, in hundredths")
    if not (amount := int(stake)):
        return False
    if spot not in view.rules.spots:
        fault = "a side bet that is not open" if spot in SPOTS else "not a spot"
        raise BadStakes(f"staked on {brief(spot)}, which is {fault}. Open are: {', '.join(view.rules.spots)}")
    if amount > (maximum := view.maximum(str(spot))):
        raise BadStakes(f"staked {_amount(amount)} on {spot}, above the maximum of {_amount(maximum)}")
    if amount < 0 or amount % CHIP:
        raise BadStakes(
            f"staked {_amount(amount)} on {spot}. A stake is whole chips, in hundredths: 1000 is 10 chips"
        )
    if amount < view.min_bet:
        raise BadStakes(f"staked {_amount(amount)} on {spot}, below the minimum of {_amount(view.min_bet)}")
    return True


def _amount(hundredths: int) -> str:
    if abs(hundredths) >= 10**18:
        return "a huge number"
    return f"{hundredths} ({f'{hundredths / CHIP:,.2f}'.removesuffix('.00')} in chips)"
