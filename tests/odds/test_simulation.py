import tracemalloc
from collections import Counter
from random import Random

import numpy as np
import pytest

from baccarat.errors import InputError
from baccarat.odds.comparison import compare
from baccarat.odds.outcomes import WINNERS
from baccarat.odds.simulation import BATCH_SHOES, deal_batches, play_shoes, shuffle_shoes, simulate
from baccarat.rules.cards import Card
from baccarat.rules.shoe import fresh_shoe, play_shoe


def wins_by_the_rules(shoe, cut_card):
    wins = Counter(coup.winner for _, coup in play_shoe(shoe, cut_card))
    return [wins[winner] for winner in WINNERS]


def values(shoes):
    return np.array([[card.value for card in shoe] for shoe in shoes], np.uint8)


@pytest.mark.parametrize(("decks", "cut_card"), [(8, 14), (8, 104), (7, 13), (6, 12), (1, 14)])
def test_the_fast_path_deals_as_the_rules_do(decks, cut_card):
    shuffler = Random(decks * cut_card)
    shoes = [shuffler.sample(fresh_shoe(decks), 52 * decks) for _ in range(100)]
    assert play_shoes(values(shoes), cut_card).tolist() == [wins_by_the_rules(s, cut_card) for s in shoes]


def test_the_fast_path_deals_the_same_hand_at_every_place_in_a_shoe():
    shoe = Random(1).sample(fresh_shoe(8), 416)
    winners = []
    for position, coup in play_shoe(shoe, 14):
        winners.append(coup.winner)
        up_to_this_hand = play_shoes(values([shoe]), cut_card=len(shoe) - position)
        assert up_to_this_hand.tolist() == [[winners.count(winner) for winner in WINNERS]]


def test_a_shoe_of_nothing_but_one_result_is_tallied_whole():
    shoe = [Card("4")] * 416
    assert play_shoes(values([shoe]), 12).tolist() == [wins_by_the_rules(shoe, 12)] == [[0, 0, 101]]


def test_a_shuffle_keeps_the_cards():
    fresh = values([fresh_shoe(8)])[0]
    shoes = shuffle_shoes(fresh, 1000, np.random.SFC64(1))
    assert (np.sort(shoes, axis=1) == np.sort(fresh)).all()
    assert len({shoe.tobytes() for shoe in shoes}) == 1000


class CoarseBits:
    """Keys with only three random bits, so that most shoes have two alike."""

    def __init__(self):
        self.bits = np.random.SFC64(1)

    def random_raw(self, size):
        return self.bits.random_raw(size) & np.uint64(0xE0000000_E0000000)


@pytest.mark.parametrize("bits", [np.random.SFC64(1), CoarseBits()], ids=["whole keys", "keys that clash"])
def test_every_order_is_equally_likely(bits):
    orders = Counter(row.tobytes() for row in shuffle_shoes(np.arange(4, dtype=np.uint8), 48_000, bits))
    assert len(orders) == 24
    chi_squared = sum((count - 2000) ** 2 / 2000 for count in orders.values())
    assert chi_squared < 49.7  # the 99.9th percentile for 23 degrees of freedom


def test_a_seed_repeats_on_any_number_of_threads():
    shoes = 3 * BATCH_SHOES + 7
    one, many, other = (
        np.concatenate(list(deal_batches(shoes, 8, seed, threads)))
        for seed, threads in [(5, 1), (5, 3), (6, 3)]
    )
    assert len(one) == shoes
    assert (one == many).all()
    assert (one != other).any()
    assert (one[:BATCH_SHOES] != one[BATCH_SHOES : 2 * BATCH_SHOES]).any()


def test_a_run_without_a_seed_names_one_that_repeats_it():
    run = simulate(20)
    assert simulate(20, seed=run.seed) == run
    assert simulate(20).seed != run.seed


def test_a_long_run_matches_the_published_one_and_the_exact_odds():
    done = []
    run = simulate(50_000, seed=2, progress=done.append)
    assert sum(done) == run.shoes == 50_000
    assert run.hands == sum(run.wins.values())
    assert run.hands / run.shoes == pytest.approx(81.28, abs=0.03)
    rows = compare(run.wins, 8)
    assert [round(100 * row.allowed, 3) for row in rows] == [0.074, 0.074, 0.044]
    assert all(abs(row.gap) < row.allowed for row in rows)


def test_memory_does_not_grow_with_the_shoes():
    def peak(batches):
        tracemalloc.start()
        for _ in deal_batches(batches * BATCH_SHOES, 1, 1, threads=1):
            pass
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(100) < 1.5 * peak(5)


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"shoes": 0}, "shoes must be 1 to"),
        ({"shoes": 10**9 + 1}, "shoes must be 1 to"),
        ({"decks": 9}, "1 to 8 decks"),
        ({"seed": -1}, "from 0 up"),
    ],
)
def test_a_run_that_cannot_be_is_refused(asked, cause):
    with pytest.raises(InputError, match=cause):
        simulate(**asked)
