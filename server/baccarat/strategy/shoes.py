"""A backtest's shoes. Each depends only on the seed, its session and its place in that session.

So every strategy meets the same cards, on any number of cores, and a session that has ended costs nothing.
"""

from functools import cache
from itertools import count

import numpy as np
from numpy.typing import NDArray

from baccarat.odds.outcomes import MOST_CARDS, outcomes
from baccarat.odds.simulation import outcome_of_round, rounds_from_each_card, sort_by_keys
from baccarat.rules.bets import Rules
from baccarat.rules.cards import DECK, SUITS, Card
from baccarat.rules.shoe import burn_size, fresh_shoe, is_last_hand

Bytes = NDArray[np.uint8]
Words = NDArray[np.uint64]
Kinds = NDArray[np.uint16]

SHUFFLED_AT_ONCE = 128  # The keys of this many shoes fit in the processor's cache.

_VALUE_BITS, _RANK_BITS = 0b1111, 0b111111
_GOLDEN_GAMMA = np.uint64(0x9E3779B97F4A7C15)


def _code(card: Card) -> int:
    """Return a card as a byte: two bits for its suit, two that tell the tens apart, four for its value."""
    return SUITS.index(card.suit) << 6 | max(0, "TJQK".find(card.rank)) << 4 | card.value


CARD_OF_CODE = np.empty(256, object)
BURN_OF_CODE = np.zeros(256, np.intp)
for _card in DECK:
    CARD_OF_CODE[_code(_card)], BURN_OF_CODE[_code(_card)] = _card, burn_size(_card)


class Shoes:
    """The shoes of one seed."""

    def __init__(self, seed: int, rules: Rules) -> None:
        self._key = np.random.SeedSequence(seed).generate_state(1, np.uint64)
        self._fresh = np.array([_code(card) for card in fresh_shoe(rules.decks)], np.uint8)
        self.size = self._fresh.size
        self._steps = np.arange(1, self.size // 2 + 1, dtype=np.uint64) * _GOLDEN_GAMMA
        self.rules = rules
        # The round that starts at this position or later is a shoe's last.
        self.last_from = next(at for at in count() if is_last_hand(self.size - at, rules.cut_card))

    def shuffled(self, sessions: NDArray[np.intp], numbers: NDArray[np.intp] | int) -> Bytes:
        """Return a row of card codes for each pair of a session and a shoe's number, both from 0."""
        starts = _mix(self._key + sessions.astype(np.uint64) * _GOLDEN_GAMMA)
        return self._from_starts(_mix(starts + np.array(numbers, np.uint64, ndmin=1) * _GOLDEN_GAMMA))

    def _from_starts(self, starts: Words) -> Bytes:
        cards, is_fair = sort_by_keys(self._fresh, _mix(starts[:, None] + self._steps).view(np.uint32))
        if not is_fair.all():
            cards[~is_fair] = self._from_starts(_mix(~starts[~is_fair]))
        return cards


def _mix(words: Words) -> Words:
    """Scramble counters in place, as SplitMix64 does.

    NumPy's own generators cannot start a separate stream for each row of an array.
    """
    words ^= words >> np.uint64(30)
    words *= np.uint64(0xBF58476D1CE4E5B9)
    words ^= words >> np.uint64(27)
    words *= np.uint64(0x94D049BB133111EB)
    words ^= words >> np.uint64(31)
    return words


def rounds_from(cards: Bytes) -> Kinds:
    """Return, for a round that starts at each card of the rows, its index in `outcome_of_round()`."""
    padded = np.zeros(cards.size + MOST_CARDS - 1, np.uint8)
    np.bitwise_and(cards.ravel(), _VALUE_BITS, out=padded[: cards.size])
    return rounds_from_each_card(padded).reshape(cards.shape)


def pairs_from(cards: Bytes) -> Bytes:
    """Return, for a round that starts at each card of the rows, its index in `PAIR_COUPS`."""
    differences = cards[:, :-2] ^ cards[:, 2:]
    hands = (differences & _RANK_BITS == 0).view(np.uint8) + (differences == 0).view(np.uint8)
    pairs = np.zeros_like(cards)
    pairs[:, :-3] = 3 * hands[:, :-1] + hands[:, 1:]
    return pairs


@cache
def round_sizes() -> NDArray[np.intp]:
    """Return how many cards a round takes, by its index in `outcome_of_round()`."""
    return np.array([len(coup.cards) for coup in outcomes().coups])[outcome_of_round()]
