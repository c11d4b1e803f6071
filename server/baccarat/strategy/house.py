"""How house players bet. Each plays a built-in system, and sizes a tournament's last bets to the ranks."""

from collections.abc import Iterable

from baccarat.rules.bets import CHIP
from baccarat.strategy.systems import SYSTEMS
from baccarat.strategy.view import TournamentView, View

LAST_HANDS = 3

# Each style is a system, a spot and a number of units.
_STYLES = (
    ("flat", "banker", 5),
    ("martingale", "player", 1),
    ("paroli", "banker", 2),
    ("fibonacci", "player", 2),
    ("1-3-2-6", "banker", 3),
    ("dalembert", "player", 3),
    ("labouchere", "banker", 1),
)
_SMALLEST_UNIT = 5 * CHIP


def unit_at(min_bet: int, max_bet: int) -> int:
    return max(min_bet, min(_SMALLEST_UNIT, max_bet // 20 // CHIP * CHIP))


def choose(number: int, earlier: Iterable[View], view: View) -> dict[str, int]:
    """Return the stakes of house player `number`. The `earlier` views bring its system up to date."""
    name, spot, units = _STYLES[number % len(_STYLES)]
    system = SYSTEMS[name](spot, units * unit_at(view.min_bet, view.max_bet))
    for before in earlier:
        system(before)
    stakes, ranks = system(view), view.tournament
    if stakes and ranks and ranks.rivals and ranks.hands - ranks.hand < LAST_HANDS:
        return _to_the_standings(view, ranks, spot)
    return stakes


def _to_the_standings(view: View, ranks: TournamentView, own_spot: str) -> dict[str, int]:
    """Measure up to the rival on the other side of the cut, or in a final to the best of the others."""
    by_chips = sorted(ranks.rivals, key=lambda rival: -rival.chips)
    rival = by_chips[min(ranks.advance or 1, len(by_chips)) - 1]
    side = next((spot for spot in ("banker", "player") if spot in rival.stakes), None)
    theirs, lead = rival.stakes[side] if side else 0, view.balance - rival.chips
    if lead > 0:
        # A leader who copies the chaser's bet keeps the lead on any result.
        spot, wanted = (side, theirs) if side else (own_spot, lead // 2)
    else:
        # A chaser takes the other side, for enough to pass the rival after commission.
        spot = {"banker": "player", "player": "banker", None: own_spot}[side]
        wanted = (view.min_bet - lead) * 20 // 19 + CHIP
    return {spot: max(view.min_bet, min(wanted, view.max_bet, view.balance) // CHIP * CHIP)}
