"""Whole shoes, shuffled, burned and dealt to the cut card, a batch at a time."""

import os
import secrets
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from baccarat.errors import InputError
from baccarat.odds.outcomes import MOST_CARDS, VALUES, WINNERS, check_decks, outcomes
from baccarat.rules.bets import Rules
from baccarat.rules.cards import DECK
from baccarat.rules.drawing import Winner
from baccarat.rules.shoe import burn_size, fresh_shoe, is_last_hand

DEFAULT_SHOES = 50_000
MAX_SHOES = 1_000_000_000
MAX_THREADS = 8
BATCH_SHOES = 4096

_DEFAULT_RULES = Rules()
_SORTED_AT_ONCE = 256  # The keys of this many shoes fit in the processor's cache.
_SUMS = 2 * VALUES - 1
_TALLY_BITS = 8  # A shoe has at most 104 rounds, so one number holds its three tallies.

Values = NDArray[np.uint8]
Wins = NDArray[np.int64]


@dataclass(frozen=True, slots=True)
class Simulation:
    """`seed` repeats the run, within one release."""

    shoes: int
    hands: int
    wins: dict[Winner, int]
    seed: int


def simulate(
    shoes: int = DEFAULT_SHOES,
    decks: int = _DEFAULT_RULES.decks,
    seed: int | None = None,
    *,
    progress: Callable[[int], object] | None = None,
) -> Simulation:
    """Deal `shoes` as a default table does. `progress` is told how many more shoes are done."""
    seed = secrets.randbits(48) if seed is None else seed
    wins = np.zeros(len(WINNERS), np.int64)
    for batch in deal_batches(shoes, decks, seed, min(cores(), MAX_THREADS)):
        wins += batch.sum(axis=0)
        if progress:
            progress(len(batch))
    return Simulation(shoes, int(wins.sum()), dict(zip(WINNERS, wins.tolist(), strict=True)), seed)


def deal_batches(shoes: int, decks: int, seed: int, threads: int) -> Iterator[Wins]:
    """Yield each shoe's wins, in the order of `WINNERS`.

    A batch's cards depend only on the seed and the batch's number, so `threads` cannot change them.
    NumPy lets go of the interpreter's lock while it works, so threads run side by side.
    """
    check_decks(decks)
    if not 1 <= shoes <= MAX_SHOES:
        raise InputError(f"the number of shoes must be 1 to {MAX_SHOES:,}, not {shoes}")
    if seed < 0:
        raise InputError(f"a seed is a whole number from 0 up, not {seed}")
    fresh = np.array([card.value for card in fresh_shoe(decks)], np.uint8)
    _round_tables()

    def deal(first: int) -> Wins:
        bits = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=[first // BATCH_SHOES]))
        cards = shuffle_shoes(fresh, min(BATCH_SHOES, shoes - first), bits)
        return play_shoes(cards, _DEFAULT_RULES.cut_card)

    with ThreadPoolExecutor(threads) as pool:
        waiting: deque[Future[Wins]] = deque()
        for first in range(0, shoes, BATCH_SHOES):
            waiting.append(pool.submit(deal, first))
            if len(waiting) > 2 * threads:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def shuffle_shoes(fresh: Values, shoes: int, bits: np.random.BitGenerator) -> Values:
    """Return rows of `fresh` in random order, every order equally likely."""
    shuffled = np.empty((shoes, fresh.size), np.uint8)
    done = 0
    while done < shoes:
        rows = min(_SORTED_AT_ONCE, shoes - done)
        cards, is_fair = sort_by_keys(fresh, bits.random_raw((rows, fresh.size // 2)).view(np.uint32))
        kept = cards[is_fair]
        shuffled[done : done + len(kept)] = kept
        done += len(kept)
    return shuffled


def sort_by_keys(fresh: Values, keys: NDArray[np.uint32]) -> tuple[Values, NDArray[np.bool_]]:
    """Return `fresh` in the order of each row of random keys, and whether that order is fair.

    Each card goes in the low bits of its key, and the keys are sorted in place. Two equal keys would put
    the lower card first, so a row that has any is not fair.
    """
    mask = 2 ** int(fresh.max()).bit_length() - 1
    keys &= ~np.uint32(mask)
    keys |= fresh.astype(np.uint32)
    keys.sort(axis=1)
    cards = keys.astype(np.uint8)
    cards &= mask
    return cards, (keys[:, 1:] ^ keys[:, :-1]).min(axis=1) > mask


def play_shoes(cards: Values, cut_card: int) -> Wins:
    """Deal rows of card values side by side, one round of every shoe at each step."""
    shoes, size = cards.shape
    burns, sizes, tallies = _round_tables()
    rounds = rounds_from_each_card(cards.ravel())
    first = np.arange(shoes) * size
    last_from = first + next(dealt for dealt in range(size) if is_last_hand(size - dealt, cut_card))
    position = first + burns[cards[:, 0]]
    tally = np.zeros(shoes, np.int64)
    while (going := position < last_from).any():
        kind = rounds.take(position).astype(np.intp)
        tally += tallies.take(kind) * going
        position += sizes.take(kind) * going
    tally += tallies.take(rounds.take(position))
    wins: Wins = (tally[:, None] >> (_TALLY_BITS * np.arange(len(WINNERS)))) % 2**_TALLY_BITS
    return wins


def rounds_from_each_card(values: Values) -> NDArray[np.uint16]:
    """Return, for a round that starts at each position, its index in `outcome_of_round()`."""
    starts = values.size - MOST_CARDS + 1
    sums = values[:-2] + values[2:]
    rounds = sums[:starts].astype(np.uint16)
    rounds *= _SUMS
    rounds += sums[1 : starts + 1]
    rounds *= VALUES * VALUES
    rounds += values[4:-1] * VALUES + values[5:]
    return rounds


@cache
def outcome_of_round() -> NDArray[np.intp]:
    """Return a round's place in `outcomes().coups`, by both hands' sums and the next two values."""
    totals = np.arange(_SUMS) % VALUES
    return outcomes().index[totals[:, None], totals].ravel()


@cache
def _round_tables() -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
    """Return the burn by the turned value, and the cards used and tally by both sums and two more values."""
    burn_by_value = {card.value: burn_size(card) for card in DECK}
    coups, outcome = outcomes().coups, outcome_of_round()
    return (
        np.array([burn_by_value[value] for value in range(VALUES)]),
        np.array([len(coup.cards) for coup in coups])[outcome],
        np.array([1 << _TALLY_BITS * WINNERS.index(coup.winner) for coup in coups])[outcome],
    )


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
