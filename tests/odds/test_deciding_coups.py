"""The odds, the rules sheet and backtests pay one example of each kind of round, which stands for all."""

from functools import cache, partial
from random import Random

import pytest

from baccarat.odds.exact import deciding_coups
from baccarat.odds.outcomes import PAIR_COUPS, outcomes
from baccarat.rules.bets import SPOTS, VARIANTS, Rules, pay
from baccarat.rules.cards import DECK
from baccarat.rules.drawing import deal_coup


@cache
def rounds():
    """Half of the rounds are dealt from a few cards, so that pairs, triples and one suit are common."""
    random = Random(1)
    pools = (pool for size in (1, 2, 3, 4) * 1000 for pool in (DECK, random.sample(DECK, size)))
    return [deal_coup(random.choices(pool, k=6)) for pool in pools]


def outcome(coup):
    return coup.player_total, coup.banker_total, len(coup.player), len(coup.banker)


def pairs(coup):
    return tuple((hand[0].rank == hand[1].rank, hand[0] == hand[1]) for hand in (coup.player, coup.banker))


@cache
def kinds(kind):
    return [kind(coup) for coup in rounds()]


def misjudged(pays, examples):
    """Return a round that is not paid as its example is, or None."""
    kind = pairs if examples is PAIR_COUPS else outcome
    expected = {kind(coup): pays(coup) for coup in examples}
    dealt = zip(rounds(), kinds(kind), strict=True)
    return next((coup for coup, its_kind in dealt if pays(coup) != expected[its_kind]), None)


@pytest.mark.parametrize("spot", SPOTS)
def test_each_round_is_paid_as_its_example_is(spot):
    for variant in VARIANTS:
        coup = misjudged(partial(pay, spot, rules=Rules(variant=variant)), deciding_coups(spot))
        assert coup is None, f"the odds cannot count {spot}: see 'Add a side bet' in CONTRIBUTING.md"


@pytest.mark.parametrize(
    "wins",
    [
        lambda coup: len({card.suit for card in coup.cards}) == 1,
        lambda coup: coup.player_pair and coup.winner == "player",
        lambda coup: len(coup.banker) == 3 and coup.banker[2].value == 4,
        lambda coup: [card.rank for card in coup.player] == ["7"] * 3,
    ],
    ids=["one suit", "a winning pair", "a third card", "three sevens"],
)
def test_a_bet_on_anything_else_is_noticed(wins):
    assert misjudged(wins, outcomes().coups)
    assert misjudged(wins, PAIR_COUPS)
