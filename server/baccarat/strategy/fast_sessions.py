"""Many sessions of a built-in side by side: one shoe of each at a time, and one hand of each at a step."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from baccarat.odds.exact import deciding_coups
from baccarat.odds.outcomes import PAIR_COUPS
from baccarat.odds.simulation import outcome_of_round
from baccarat.rules.bets import CHIP, Rules, Spot, pay
from baccarat.strategy.choosing import BuiltIn
from baccarat.strategy.fast_systems import FAST_SYSTEMS, Numbers
from baccarat.strategy.shoes import (
    BURN_OF_CODE,
    SHUFFLED_AT_ONCE,
    Shoes,
    pairs_from,
    round_sizes,
    rounds_from,
)
from baccarat.strategy.terms import Terms

# A watcher is told after each step of the sessions in play: their numbers, hands played and balances.
Watcher = Callable[[Numbers, Numbers, Numbers], object]

_BASIS_POINTS = 10_000


def play_sessions(
    system: BuiltIn, shoes: Shoes, terms: Terms, sessions: range, watch: Watcher | None = None
) -> Numbers:
    """Return four rows with a column for each session: hands, wagered, balance and deepest fall."""
    finished = np.empty((4, len(sessions)), np.int64)
    playing = np.arange(sessions.start, sessions.stop)
    figures = np.zeros((5, len(sessions)), np.int64)
    figures[2] = figures[4] = terms.bankroll
    maximum = terms.maximum(system.spot) // CHIP
    bettor = FAST_SYSTEMS[system.name](len(sessions), system.unit // CHIP, maximum)
    sizes, gains = round_sizes(), _gains(system.spot, terms.rules)
    least, greatest = terms.playing_range
    number = 0
    while playing.size:
        hands, chips_wagered, balance, deepest_fall, peak = figures
        rounds, pairs, at = _shuffle(shoes, playing, number, deciding_coups(system.spot) is PAIR_COUPS)
        last_from = np.arange(playing.size) * shoes.size + shoes.last_from
        going = np.ones(playing.size, np.int64)
        while going.any():
            kind = rounds.take(at).astype(np.intp)
            stake = np.minimum(np.minimum(bettor.wanted, maximum), balance // CHIP) * going
            # A commission is rounded down, so what is left of a win is rounded up.
            net = (stake * gains.take(kind if pairs is None else pairs.take(at)) + (CHIP - 1)) // CHIP
            bettor.after((net > 0).astype(np.int64), (net < 0).astype(np.int64), stake)
            hands += going
            chips_wagered += stake
            balance += net
            np.maximum(peak, balance, out=peak)
            np.maximum(deepest_fall, peak - balance, out=deepest_fall)
            if watch:
                watch(playing, hands, balance)
            goes_on = (hands < terms.hands) & (balance >= least) & (balance <= greatest)
            going = (goes_on & (at < last_from) & (going > 0)).astype(np.int64)
            at += sizes.take(kind) * going
        finished[:, playing - sessions.start] = figures[:4]
        playing, figures = playing[goes_on], np.ascontiguousarray(figures[:, goes_on])
        bettor.keep(goes_on)
        number += 1
    finished[1] *= CHIP
    return finished


def _shuffle(
    shoes: Shoes, sessions: Numbers, number: int, with_pairs: bool
) -> tuple[NDArray[np.uint16], NDArray[np.uint8] | None, Numbers]:
    """Return the round and the pairs that start at each card of these shoes, and where each burn ends."""
    rounds = np.empty((sessions.size, shoes.size), np.uint16)
    pairs = np.empty(rounds.shape, np.uint8) if with_pairs else None
    starts = np.arange(sessions.size) * shoes.size
    for first in range(0, sessions.size, SHUFFLED_AT_ONCE):
        part = slice(first, first + SHUFFLED_AT_ONCE)
        cards = shoes.shuffled(sessions[part], number)
        rounds[part] = rounds_from(cards)
        starts[part] += BURN_OF_CODE[cards[:, 0]]
        if pairs is not None:
            pairs[part] = pairs_from(cards)
    return rounds, pairs, starts


@lru_cache(maxsize=32)
def _gains(spot: Spot, rules: Rules) -> Numbers:
    """Return the basis points that a stake on `spot` gains, by the round or by the pairs."""
    coups = deciding_coups(spot)
    pays = [pay(spot, coup, rules) for coup in coups]
    gains: Numbers = np.array([int(paid.odds * _BASIS_POINTS) - paid.commission_bp for paid in pays])
    return gains if coups is PAIR_COUPS else gains[outcome_of_round()]
