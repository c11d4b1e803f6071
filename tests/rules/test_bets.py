from functools import cache
from itertools import product

import pytest

from baccarat.rules.bets import SPOTS, Rules, settle
from baccarat.rules.cards import Card
from baccarat.rules.drawing import deal_coup

VALUE_SPOTS = [spot for spot in SPOTS if "pair" not in spot]
RULES = [Rules(), Rules(variant="no_commission", tie_pays=9), Rules(variant="ez"), Rules(commission_bp=275)]


@cache
def every_ending():
    """A round for each way to end: both totals, and how many cards each hand has."""
    coups = (
        deal_coup([Card(r, "S") for r in ("Q", "J", *ranks)]) for ranks in product("KA23456789", repeat=4)
    )
    return {(c.player_total, len(c.player), c.banker_total, len(c.banker)): c for c in coups}


def returned_on_a_hundred_chips(player, player_cards, banker, banker_cards, rules):
    """Every spot that returns anything, written from the pay table."""
    natural = player_cards == banker_cards == 2 and max(player, banker) >= 8
    if player == banker:
        bonus = {"player_bonus": 100, "banker_bonus": 100} if natural else {}
        return {"player": 100, "banker": 100, "tie": {8: 900, 9: 1000}[rules.tie_pays], **bonus}
    side = "player" if player > banker else "banker"
    by_margin = [0, 0, 0, 0, 200, 300, 500, 700, 1100, 3100]
    paid = {side: 200, f"{side}_bonus": 200 if natural else by_margin[abs(player - banker)]}
    match side, max(player, banker), player_cards, banker_cards:
        case "player", 8, 3, _:
            paid["panda_8"] = 2600
        case "banker", 6, _, cards:
            paid["lucky_6"] = {2: 1300, 3: 2100}[cards]
            paid["banker"] = 150 if rules.variant == "no_commission" else 200
        case "banker", 7, _, 3:
            paid["dragon_7"] = 4100
            paid["banker"] = 100 if rules.variant == "ez" else 200
    return paid


@pytest.mark.parametrize("rules", RULES)
def test_every_spot_on_every_ending(rules):
    paying = set()
    for ending, coup in every_ending().items():
        chips = returned_on_a_hundred_chips(*ending, rules)
        for spot in VALUE_SPOTS:
            charged = rules.variant == "classic" and spot == "banker" and ending[2] > ending[0]
            commission = rules.commission_bp if charged else 0
            bet = settle(spot, 10_000, coup, rules)
            assert (bet.returned, bet.commission) == (100 * chips.get(spot, 0) - commission, commission), (
                ending
            )
            assert type(bet.returned) is int
            paying |= {spot} if bet.returned > bet.stake else set()
    assert paying == set(VALUE_SPOTS)


@pytest.mark.parametrize(
    ("player", "banker", "chips"),
    [
        ("KH QH", "TS JS", (0, 0, 0, 0)),
        ("KH 2C", "KH 2C", (0, 0, 0, 0)),
        ("KH KS", "2C 3C", (12, 0, 6, 0)),
        ("2C 3C", "KH KD", (0, 12, 6, 0)),
        ("4H 4S", "9C 9D", (12, 12, 6, 0)),
        ("KH KH", "2C 3C", (12, 0, 6, 26)),
        ("AH AS", "2C 2C", (12, 12, 6, 26)),
        ("AH AH", "2C 2C", (12, 12, 6, 201)),
    ],
)
def test_pairs_go_by_the_first_two_cards(player, banker, chips):
    dealt = [code for both in zip(player.split(), banker.split(), strict=True) for code in both]
    # Any third card repeats that hand's first.
    coup = deal_coup([Card.from_code(code) for code in dealt + dealt[:2]])
    spots = ("player_pair", "banker_pair", "either_pair", "perfect_pair")
    assert [settle(spot, 100, coup, Rules()).returned for spot in spots] == [100 * each for each in chips]


@pytest.mark.parametrize(
    ("stake", "commission_bp", "commission"),
    [
        (100, 500, 5),
        (100, 275, 2),
        (300, 275, 8),
        (100, 99, 0),
        (100, 0, 0),
        (4 * 10**15 + 100, 2499, 9996 * 10**11 + 24),
    ],
)
def test_commission_is_rounded_down_exactly(stake, commission_bp, commission):
    bet = settle("banker", stake, every_ending()[0, 2, 9, 2], Rules(commission_bp=commission_bp))
    assert (bet.returned, bet.commission) == (2 * stake - commission, commission)
