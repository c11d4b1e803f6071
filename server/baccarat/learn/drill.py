"""Deals for a trainee dealer to call, with the answers."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import count, islice
from random import Random

from baccarat.learn.chart import chart
from baccarat.learn.pays import pay_line, spot_sheets
from baccarat.learn.practice import RULES, deal_practice_shoe, show
from baccarat.protocol.learn import Drill, DrillDeal, DrillMode, Ruling
from baccarat.rules.bets import (
    CHIP,
    LOSE,
    MAIN_SPOTS,
    PUSH,
    SIDE_SPOTS,
    Pay,
    Rules,
    Spot,
    Variant,
    pay,
    settle,
    settle_at,
)
from baccarat.rules.drawing import Coup, Hand

DEALS_IN_A_SET = 60

_STAKES = range(5 * CHIP, 205 * CHIP, 5 * CHIP)
_SIDE_STAKES = range(5 * CHIP, 55 * CHIP, 5 * CHIP)
_HANDS: tuple[Hand, ...] = ("player", "banker")
# On these totals, Banker's draw depends on Player's third card.
_HARD_TOTALS = range(3, 7)
# This many rounds nearly always hold a win for the rarest side bet.
_ROUNDS_TO_CHOOSE_FROM = 300
_MOST_CHOICES = 6
_WITH_SIDE_BETS = replace(RULES, side_bets=SIDE_SPOTS)
_VARIANTS: tuple[Variant, ...] = ("no_commission", "ez")


def drill(seed: str, mode: DrillMode = "shoe") -> Drill:
    chooser = Random(seed)
    if mode == "payouts":
        deals = _payout_deals(seed, chooser)
    else:
        hard = islice(filter(_is_hard, _endless(seed)), DEALS_IN_A_SET)
        coups = hard if mode == "hard" else deal_practice_shoe(seed)[1]
        deals = [_main_deal(number, coup, chooser) for number, coup in enumerate(coups, 1)]
    return Drill(
        seed=seed, mode=mode, rules=RULES, spots=list(spot_sheets(RULES)), chart=chart(), deals=deals
    )


def _endless(seed: str) -> Iterator[Coup]:
    for shoe in count():
        yield from deal_practice_shoe(f"{seed}:{shoe}")[1]


def _is_hard(coup: Coup) -> bool:
    return any(call.player_third is not None and call.total in _HARD_TOTALS for call in coup.calls)


def _main_deal(number: int, coup: Coup, chooser: Random) -> DrillDeal:
    # Paying a winning bet takes more practice than taking a losing one, so winners come up more often.
    spots: list[Spot] = [*MAIN_SPOTS, coup.winner, coup.winner]
    spot, stake = chooser.choice(spots), chooser.choice(_STAKES)
    # The choices are all that a main spot can pay, and one mistake: commission taken twice.
    pays = {Pay(LOSE), Pay(PUSH), Pay(1), Pay(RULES.tie_pays)}
    pays |= {Pay(1, RULES.commission_bp * times) for times in (1, 2)}
    return _deal(number, coup, RULES, spot, stake, pays)


def _payout_deals(seed: str, chooser: Random) -> list[DrillDeal]:
    """Each thing that a bet can pay comes up as often as any other, however rare it is at a table."""
    coups = list(islice(_endless(seed), _ROUNDS_TO_CHOOSE_FROM))
    bets: list[tuple[Rules, Spot]] = [(_WITH_SIDE_BETS, spot) for spot in SIDE_SPOTS]
    bets += [(Rules(variant=variant, commission_bp=0), "banker") for variant in _VARIANTS * 2]
    by_pay: dict[tuple[Rules, Spot], dict[Pay, list[Coup]]] = {bet: {} for bet in bets}
    for (rules, spot), found in by_pay.items():
        for coup in coups:
            found.setdefault(pay(spot, coup, rules), []).append(coup)
    deals = []
    for number in range(1, DEALS_IN_A_SET + 1):
        rules, spot = chooser.choice(bets)
        found = by_pay[rules, spot]
        paid = chooser.choice(list(found))
        # The wrong choices are this spot's other pays first, and then those of similar spots.
        similar = [Pay(1, RULES.commission_bp), Pay(Fraction(1, 2))] if spot == "banker" else []
        similar += [Pay(odds) for odds in chooser.sample((1, 5, 8, 11, 12, 20, 25, 40), 4)]
        own = chooser.sample(list(found), len(found))
        pays = set(islice(dict.fromkeys([paid, Pay(LOSE), Pay(PUSH), *own, *similar]), _MOST_CHOICES))
        stake = chooser.choice(_STAKES if spot == "banker" else _SIDE_STAKES)
        deals.append(_deal(number, chooser.choice(found[paid]), rules, spot, stake, pays))
    return deals


def _deal(number: int, coup: Coup, rules: Rules, spot: Spot, stake: int, choices: set[Pay]) -> DrillDeal:
    bet = settle(spot, stake, coup, rules)
    return DrillDeal(
        **dict(show(number, coup)),
        rulings=[_ruling(hand, coup) for hand in _HANDS],
        variant=rules.variant,
        bet=bet,
        pays=pay_line(spot, coup, rules),
        net=bet.returned - bet.stake,
        net_choices=sorted(settle_at(spot, stake, paid).returned - stake for paid in choices),
    )


def _ruling(hand: Hand, coup: Coup) -> Ruling:
    # A hand with no call of its own stands on the other's natural.
    because = next((call for call in coup.calls if call.hand == hand), coup.calls[0])
    return Ruling(hand=hand, draws=because.action == "draw", because=because)
