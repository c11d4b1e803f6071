from itertools import chain

import pytest

from baccarat.fairness import shuffle as shuffling
from baccarat.fairness.shuffle import digest, hash_pledges, mix_seeds, shuffle
from baccarat.rules.shoe import burn_size, play_shoe
from tests.support.audits import vector

SHOES = vector("shuffle.json")


@pytest.mark.parametrize("case", SHOES)
def test_the_vectors(case):
    assert digest(case["server_seed"]) == case["commitment"]
    assert sorted(map(digest, case["player_seeds"])) == sorted(case["pledges"])
    assert hash_pledges(case["commitment"], reversed(case["pledges"])) == case["pledges_hash"]
    assert mix_seeds(reversed(case["player_seeds"])) == case["mix"]
    shoe = shuffle(case["server_seed"], case["mix"], case["decks"])
    assert " ".join(map(str, shoe.cards)) == case["cards"]
    assert (*shoe.seals[:2], shoe.seals[-1]) == (case["seal_0"], case["seal_1"], case["seal_n"])
    assert list(map(str, shoe.cards[: burn_size(shoe.cards[0])])) == case["burn"]
    winners = "".join(coup.winner[0].upper() for _, coup in play_shoe(shoe.cards, 14))
    assert winners == case["winners_with_cut_card_14"]


@pytest.mark.parametrize(("first", "is_thrown_away"), [(2**32 - 256, True), (2**32 - 257, False)])
def test_a_number_that_would_bias_the_shuffle_is_thrown_away(monkeypatch, first, is_thrown_away):
    # No vector reaches this: it happens in about one shoe in 100,000. 2^32 mod 416 is 256.
    seed, mix, numbers = SHOES[0]["server_seed"], SHOES[0]["mix"], shuffling.stream
    usual = shuffle(seed, mix, 8)
    monkeypatch.setattr(shuffling, "stream", lambda *seeds: chain([first], numbers(*seeds)))
    assert (shuffle(seed, mix, 8) == usual) is is_thrown_away


def test_every_cut_card_leaves_one_finished_last_hand():
    for cut_card in range(12, 105):
        cards = shuffle(digest(str(cut_card)), SHOES[0]["mix"], 6).cards
        rounds = list(play_shoe(cards, cut_card))
        assert [len(cards) - position <= cut_card for position, _ in rounds[-2:]] == [False, True]
        dealt = tuple(card for _, coup in rounds for card in coup.cards)
        assert dealt == cards[burn_size(cards[0]) :][: len(dealt)]


def test_a_printed_shoe_shows_no_secret():
    shoe = shuffle(SHOES[0]["server_seed"], SHOES[0]["mix"], 8)
    assert "Card" not in repr(shoe)
    assert shoe.seals[1] not in repr(shoe)
