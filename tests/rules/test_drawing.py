from collections import Counter
from itertools import product
from math import perm

import pytest

from baccarat.rules.cards import DECK, Card
from baccarat.rules.drawing import Call, deal_coup

BY_VALUE = [Card(rank) for rank in "KA23456789"]
# A dealer's chart: a row for each of Banker's totals, and a column for each third card from 0 to 9.
CHART = ["DDDDDDDDDD"] * 3 + ["DDDDDDDD-D", "--DDDDDD--", "----DDDD--", "------DD--", "----------"]


def by_the_chart(player, banker, fifth, sixth):
    """The third cards that each hand takes, from the two-card totals."""
    if max(player, banker) > 7:
        return [], []
    if player > 5:
        return [], [fifth] if banker < 6 else []
    return [fifth], [sixth] if CHART[banker][fifth] == "D" else []


def coup_of(text):
    return deal_coup([Card.from_code(code) for code in text.split()])


def test_card_values():
    assert [card.value for card in DECK] == [1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0] * 4


@pytest.mark.parametrize("code", ["", "1", "KX", "kh", "10H", "KHS"])
def test_only_a_card_has_a_code(code):
    with pytest.raises(ValueError, match="is not a card"):
        Card.from_code(code)


def test_every_pair_of_totals_draws_by_the_chart():
    for player, banker, fifth, sixth in product(range(10), repeat=4):
        # Splitting each total over two cards makes about half of the sums pass ten.
        values = [fifth, sixth, (player - fifth) % 10, (banker - sixth) % 10, fifth, sixth]
        cards = [BY_VALUE[value] for value in values]
        coup = deal_coup(cards)
        player_third, banker_third = by_the_chart(player, banker, fifth, sixth)
        assert [card.value for card in coup.player] == values[0:4:2] + player_third
        assert [card.value for card in coup.banker] == values[1:4:2] + banker_third
        assert coup.player_total == (player + sum(player_third)) % 10
        assert coup.banker_total == (banker + sum(banker_third)) % 10
        assert list(coup.cards) == cards[: len(coup.cards)] == [turn.card for turn in coup.turns]
        assert deal_coup(coup.cards) == coup
        assert deal_coup(coup.cards[:-1]) is None


def test_an_eight_deck_shoe_has_the_published_counts():
    winners = {
        values: deal_coup([BY_VALUE[value] for value in (0, 0, *values)]).winner
        for values in product(range(10), repeat=4)
    }
    left, counts = [128] + [32] * 9, Counter()

    def draw(values, ways):
        if len(values) == 6:
            first, second, third, fourth, *rest = values
            counts[winners[(first + third) % 10, (second + fourth) % 10, *rest]] += ways
            return
        for value in range(10):
            left[value] -= 1
            draw((*values, value), ways * (left[value] + 1))
            left[value] += 1

    draw((), 1)
    assert counts == {"banker": 2292252566437888, "player": 2230518282592256, "tie": 475627426473216}
    assert counts.total() == perm(416, 6)


@pytest.mark.parametrize(
    ("cards", "calls"),
    [
        ("8 2 K 3", [Call("player", "natural", 8)]),
        ("8 9 K K", [Call("player", "natural", 8), Call("banker", "natural", 9)]),
        ("6 5 K K 2", [Call("player", "stand", 6), Call("banker", "draw", 5)]),
        ("2 K 3 4 K 9", [Call("player", "draw", 5), Call("banker", "stand", 4, 0)]),
        ("2 K 3 3 K 9", [Call("player", "draw", 5), Call("banker", "draw", 3, 0)]),
    ],
)
def test_calls_are_made_once_each_and_in_order(cards, calls):
    coup = coup_of(cards)
    assert list(coup.calls) == calls == [call for turn in coup.turns for call in turn.calls]


def test_no_turn_gives_away_a_later_card():
    told = {}
    for values in product(range(10), repeat=4):
        cards = tuple(BY_VALUE[value] for value in (0, 0, *values))
        for turn in deal_coup(cards).turns:
            assert told.setdefault(cards[: turn.index + 1], turn) == turn
