"""Shuffled shoes as the rounds that `play_session` takes.

NumPy deals a batch of shoes, and Python's own iterators make the objects. A loop in Python would take
longer than the strategy does.
"""

from collections import deque
from collections.abc import Iterator
from functools import cache
from itertools import chain, repeat
from operator import getitem
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from baccarat.odds.exact import deciding_coups
from baccarat.odds.outcomes import PAIR_COUPS, outcomes
from baccarat.odds.simulation import outcome_of_round
from baccarat.rules.cards import RANKS, SUITS
from baccarat.rules.drawing import Coup
from baccarat.strategy.session import Payer, Paytable, Round
from baccarat.strategy.shoes import (
    BURN_OF_CODE,
    CARD_OF_CODE,
    SHUFFLED_AT_ONCE,
    Bytes,
    Shoes,
    pairs_from,
    round_sizes,
    rounds_from,
)

_MOST_ROUNDS = 104
_FIRST_ROUNDS = [slice(played) for played in range(_MOST_ROUNDS)]
_HAND_OF_SIZE = np.array([slice(size) for size in range(4)], object)
_NEW, _SET_PLAYER, _SET_BANKER = object.__new__, vars(Coup)["player"].__set__, vars(Coup)["banker"].__set__


class _Batch(NamedTuple):
    """Each array is indexed by shoe and then by round. `hands` is indexed by hand and card before that."""

    rounds: list[int]
    hands: NDArray[np.object_]
    hand_sizes: NDArray[np.object_]
    unseen: NDArray[np.void]
    payers: NDArray[np.object_]


class Rounds:
    """The rounds of one run's sessions, which must be asked for in order."""

    def __init__(self, shoes: Shoes, hands: int, paytable: Paytable) -> None:
        self._shoes, self._hands = shoes, hands
        rules = shoes.rules
        # A kind of round is an outcome and its pairs, and each spot is decided by one of the two.
        by_outcome = [paytable.payers(coup, rules) for coup in outcomes().coups]
        by_pairs = [
            {spot: payer for spot, payer in paytable.payers(coup, rules).items() if _is_about_pairs(payer)}
            for coup in PAIR_COUPS
        ]
        self._payers = np.array([[payers | pairs for pairs in by_pairs] for payers in by_outcome], object)
        # A batch is the first shoes of many sessions, or the next shoes of one long session.
        self._first_shoes = min(8, -(-hands * 5 // shoes.last_from))
        self._ready: dict[tuple[int, int], tuple[_Batch, int]] = {}

    def of_session(self, session: int) -> Iterator[Round]:
        return chain.from_iterable(self._shoes_of(session))

    def _shoes_of(self, session: int) -> Iterator[Iterator[Round]]:
        number, hands_left = 0, self._hands
        while hands_left:
            if (session, number) not in self._ready:
                self._prepare(session, number)
            batch, row = self._ready.pop((session, number))
            rounds = min(batch.rounds[row], hands_left)
            yield self._first_rounds(batch, row, rounds)
            number, hands_left = number + 1, hands_left - rounds

    def _first_rounds(self, batch: _Batch, row: int, rounds: int) -> Iterator[Round]:
        # `Coup` is frozen, and filling its slots directly is quicker than its constructor.
        coups = tuple(map(_NEW, repeat(Coup, rounds)))
        hands, sizes = batch.hands[:, :, row, :rounds].tolist(), batch.hand_sizes[:, row, :rounds].tolist()
        for set_hand, cards, size in zip((_SET_PLAYER, _SET_BANKER), hands, sizes, strict=True):
            deque(map(set_hand, coups, map(getitem, zip(*cards, strict=True), size)), maxlen=0)
        return zip(
            repeat(self._shoes.rules),
            map(getitem, repeat(coups), _FIRST_ROUNDS),  # type: ignore[arg-type]
            batch.unseen[row, :rounds].tolist(),
            batch.payers[row, :rounds].tolist(),
        )

    def _prepare(self, session: int, number: int) -> None:
        if number == 0:
            self._ready.clear()
            sessions, numbers = np.divmod(np.arange(SHUFFLED_AT_ONCE), self._first_shoes)
        else:
            numbers = number + np.arange(min(2 * number, SHUFFLED_AT_ONCE))
            sessions = np.zeros_like(numbers)
        sessions += session
        batch = self._deal(self._shoes.shuffled(sessions, numbers))
        for row, name in enumerate(zip(sessions.tolist(), numbers.tolist(), strict=True)):
            self._ready[name] = batch, row

    def _deal(self, cards: Bytes) -> _Batch:
        kinds, first = rounds_from(cards), np.arange(len(cards)) * self._shoes.size
        steps = round_sizes().astype(np.uint8).take(kinds)
        steps[:, self._shoes.last_from :] = 0
        # A shoe stays at its last round until the others have caught up.
        positions = [first + BURN_OF_CODE[cards[:, 0]]]
        while (step := steps.take(positions[-1])).any():
            positions.append(positions[-1] + step)
        at = np.stack(positions, axis=1)
        outcome = outcome_of_round().take(kinds.take(at))
        sizes = _hand_sizes().take(outcome, axis=1)
        places = np.array([[at, at + 2, at + 4], [at + 1, at + 3, at + 2 + sizes[0]]])
        shown = np.stack([word.take(cards).cumsum(axis=1).take(at - 1) for word in _rank_counts()], axis=-1)
        unseen = self._shoes.rules.decks * len(SUITS) - shown.view(np.uint8)[..., : len(RANKS)]
        return _Batch(
            rounds=(1 + (at < at[:, -1:]).sum(axis=1)).tolist(),
            hands=CARD_OF_CODE.take(cards.take(places)),
            hand_sizes=_HAND_OF_SIZE.take(sizes),
            unseen=unseen.view(f"V{len(RANKS)}")[..., 0],
            payers=self._payers[outcome, pairs_from(cards).take(at)],
        )


def _is_about_pairs(payer: Payer) -> bool:
    return deciding_coups(payer.spot) is PAIR_COUPS


@cache
def _hand_sizes() -> NDArray[np.intp]:
    """Return the sizes of Player's hand and of Banker's, by outcome."""
    return np.array([(len(coup.player), len(coup.banker)) for coup in outcomes().coups]).T


@cache
def _rank_counts() -> NDArray[np.uint64]:
    """Return two words for each card code, with a 1 in the byte of its rank, so that a sum counts ranks."""
    counts = np.zeros((len(CARD_OF_CODE), 16), np.uint8)
    for code, card in enumerate(CARD_OF_CODE):
        if card:
            counts[code, RANKS.index(card.rank)] = 1
    return counts.view(np.uint64).T.copy()
