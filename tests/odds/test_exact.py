from collections import Counter
from fractions import Fraction
from itertools import permutations
from math import perm

import pytest

from baccarat.errors import InputError
from baccarat.odds.exact import exact_odds
from baccarat.rules.bets import SPOTS, VARIANTS, Rules, settle
from baccarat.rules.cards import DECK, Card
from baccarat.rules.drawing import deal_coup
from baccarat.rules.shoe import fresh_shoe


def cards(codes):
    return [Card.from_code(code) for code in codes.split()]


def all_but(kept, decks):
    return list((Counter(fresh_shoe(decks)) - Counter(kept)).elements())


@pytest.mark.parametrize(
    ("decks", "banker", "player", "tie", "total"),
    [
        (8, 2292252566437888, 2230518282592256, 475627426473216, 4998398275503360),
        (6, 403095751234560, 392220492728832, 83552962932288, 878869206895680),
    ],
)
def test_published_counts(decks, banker, player, tie, total):
    odds = exact_odds(Rules(decks=decks))
    assert odds.combinations == {"banker": banker, "player": player, "tie": tie}
    assert odds.total == total


@pytest.mark.parametrize(
    ("spot", "rules", "percent"),
    [
        ("banker", Rules(), "1.0579"),
        ("banker", Rules(variant="no_commission"), "1.4581"),
        ("banker", Rules(variant="ez"), "1.0183"),
        ("player", Rules(), "1.2351"),
        ("tie", Rules(), "14.3596"),
        ("tie", Rules(tie_pays=9), "4.8440"),
        ("player_pair", Rules(), "10.3614"),
        ("banker_pair", Rules(), "10.3614"),
        ("either_pair", Rules(), "13.7099"),
        ("perfect_pair", Rules(), "8.0470"),
        ("player_bonus", Rules(), "2.6517"),
        ("banker_bonus", Rules(), "9.3731"),
        ("lucky_6", Rules(), "16.6836"),
        ("dragon_7", Rules(), "7.6113"),
        ("panda_8", Rules(), "10.1876"),
    ],
)
def test_published_edges(spot, rules, percent):
    assert f"{100 * exact_odds(rules).house_edge[spot]:.4f}" == percent


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("left", ["KS KS KH 3D 3D 4C 5H", "AC 2C 6H 6H 7D 9S TD", "QH QH QH QS 8C 8D"])
def test_a_small_shoe_agrees_with_dealing_and_settling_every_order(left, variant):
    rules, stake = Rules(decks=3, variant=variant, commission_bp=275), 10_000
    coups = Counter(deal_coup(order) for order in permutations(cards(left), 6))
    odds = exact_odds(rules, all_but(cards(left), rules.decks))

    assert odds.total == coups.total()
    for winner, count in odds.combinations.items():
        assert count == sum(orders for coup, orders in coups.items() if coup.winner == winner)
    for spot in SPOTS:
        back = sum(settle(spot, stake, coup, rules).returned * orders for coup, orders in coups.items())
        assert odds.house_edge[spot] == float(1 - Fraction(back, stake * odds.total)), spot


@pytest.mark.parametrize("decks", range(1, 9))
def test_every_draw_is_counted_once(decks):
    odds = exact_odds(Rules(decks=decks), DECK[:17])
    assert sum(odds.combinations.values()) == odds.total == perm(52 * decks - 17, 6)


def test_cards_without_suits_change_everything_but_perfect_pair_alike():
    suited = exact_odds(Rules(decks=1), cards("KC KD KH 5S"))
    mixed = exact_odds(Rules(decks=1), cards("K K KC 5"))
    assert mixed.combinations == suited.combinations
    assert mixed.house_edge == {spot: suited.house_edge[spot] for spot in SPOTS if spot != "perfect_pair"}


@pytest.mark.parametrize(
    ("decks", "without", "cause"),
    [
        (0, [], "1 to 8 decks, not 0"),
        (9, [], "1 to 8 decks, not 9"),
        (1, cards("KH KH"), "2 of KH: the shoe has 1"),
        (1, cards("K K K K KH"), "4 of K: the shoe has 3"),
        (1, DECK[5:], "down to 5"),
    ],
)
def test_a_shoe_that_cannot_be_is_refused(decks, without, cause):
    with pytest.raises(InputError, match=cause):
        exact_odds(Rules(decks=decks), without)
