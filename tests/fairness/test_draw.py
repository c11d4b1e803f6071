"""A blind shoe's draws against the exact odds. Every seed is fixed, so no run is luckier than another."""

from collections import Counter
from itertools import chain
from math import sqrt

import pytest

from baccarat.fairness import draw
from baccarat.fairness.draw import cards_left, draw_coup
from baccarat.fairness.shuffle import digest
from baccarat.odds.exact import exact_odds
from baccarat.rules.bets import Rules
from baccarat.rules.cards import DECK
from baccarat.rules.shoe import fresh_shoe

DRAWS = 12_000
ROUND_SEED = digest("the house keeps one seed")


def all_but(*codes):
    return list(
        (
            Counter(fresh_shoe(8)) - Counter(card for code in codes for card in DECK if str(card) == code)
        ).elements()
    )


# In a short, lopsided shoe it matters that a card is not put back, and how many of each are left.
DEALT = {"fresh": [], "short": all_but(*["AC"] * 5, "4D", "4H", "5S", "6S", "6S", "9C", "KS", "KS")}


@pytest.mark.parametrize("shoe", DEALT)
def test_one_players_seed_draws_winners_and_cards_at_the_exact_odds(shoe):
    left = cards_left(8, DEALT[shoe])
    coups = [draw_coup(ROUND_SEED, [digest(str(number))], left) for number in range(DRAWS)]
    wins = Counter(coup.winner for coup in coups)
    for winner, chance in exact_odds(Rules(), DEALT[shoe]).chances.items():
        assert abs(wins[winner] - DRAWS * chance) < 3.5 * sqrt(DRAWS * chance * (1 - chance)), winner

    held = Counter(fresh_shoe(8)) - Counter(DEALT[shoe])
    assert all(Counter(coup.cards) <= held for coup in coups[:1000])
    for place in range(4):
        seen = Counter(coup.cards[place] for coup in coups)
        due = {card: DRAWS * count / held.total() for card, count in held.items()}
        chi_square, freedom = sum((seen[card] - due[card]) ** 2 / due[card] for card in due), len(due) - 1
        assert chi_square < freedom + 4 * sqrt(2 * freedom), place


@pytest.mark.parametrize(("first", "is_thrown_away"), [(2**32 - 256, True), (2**32 - 257, False)])
def test_a_number_that_would_bias_the_draw_is_thrown_away(monkeypatch, first, is_thrown_away):
    # 2^32 mod 416 is 256.
    usual, numbers = draw_coup(ROUND_SEED, [], "8" * 52), draw.stream
    monkeypatch.setattr(draw, "stream", lambda *keys: chain([first], numbers(*keys)))
    assert (draw_coup(ROUND_SEED, [], "8" * 52) == usual) is is_thrown_away
