"""A shoe for a trainee dealer to call, with the answers."""

from random import Random

from baccarat.learn.chart import chart
from baccarat.learn.pays import spot_sheets
from baccarat.learn.practice import RULES, deal_practice_shoe, show
from baccarat.protocol.learn import Drill, DrillDeal, Ruling
from baccarat.rules.bets import CHIP, LOSE, MAIN_SPOTS, PUSH, Pay, Spot, settle, settle_at
from baccarat.rules.drawing import Coup, Hand

_STAKES = range(5 * CHIP, 205 * CHIP, 5 * CHIP)
_HANDS: tuple[Hand, ...] = ("player", "banker")


def drill(seed: str) -> Drill:
    _, coups = deal_practice_shoe(seed)
    chooser = Random(seed)
    return Drill(
        seed=seed,
        rules=RULES,
        spots=list(spot_sheets(RULES)),
        chart=chart(),
        deals=[_deal(number, coup, chooser) for number, coup in enumerate(coups, 1)],
    )


def _deal(number: int, coup: Coup, chooser: Random) -> DrillDeal:
    # Paying a winning bet takes more practice than taking a losing one, so winners come up more often.
    spots: list[Spot] = [*MAIN_SPOTS, coup.winner, coup.winner]
    bet = settle(chooser.choice(spots), chooser.choice(_STAKES), coup, RULES)
    return DrillDeal(
        **dict(show(number, coup)),
        rulings=[_ruling(hand, coup) for hand in _HANDS],
        bet=bet,
        net=bet.returned - bet.stake,
        net_choices=_net_choices(bet.spot, bet.stake),
    )


def _ruling(hand: Hand, coup: Coup) -> Ruling:
    # A hand with no call of its own stands on the other's natural.
    because = next((call for call in coup.calls if call.hand == hand), coup.calls[0])
    return Ruling(hand=hand, draws=because.action == "draw", because=because)


def _net_choices(spot: Spot, stake: int) -> list[int]:
    """Return all that a main spot can pay on this stake, and one mistake: commission taken twice."""
    pays = {Pay(LOSE), Pay(PUSH), Pay(1), Pay(RULES.tie_pays)}
    pays |= {Pay(1, RULES.commission_bp * times) for times in (1, 2)}
    return sorted(settle_at(spot, stake, paid).returned - stake for paid in pays)
