"""What a backtest's sessions add up to."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

import numpy as np

from baccarat.odds.exact import exact_odds
from baccarat.rules.bets import Rules, Spot
from baccarat.strategy.fast_systems import Numbers
from baccarat.strategy.terms import Ending

PERCENTILES = (5, 25, 50, 75, 95)
CONFIDENCE = 0.95

_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


@dataclass(frozen=True, slots=True)
class Estimate:
    """A measured figure, and the bounds that hold its true value 95 times in 100."""

    value: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Backtest:
    """Totals over all sessions, in hundredths of a chip. `ruined` and `ahead` count sessions.

    `final_bankroll` and `deepest_fall` are keyed by percentile. `house_edge` is exact, for the spots in
    the shares that they were bet. It and `loss_per_chip` are None if nothing was wagered.
    """

    strategy: str
    seed: int | None
    sessions: int
    hands: int
    wagered: int
    net: int
    ruined: int
    ahead: int
    ruin_chance: Estimate
    ahead_chance: Estimate
    final_bankroll: dict[int, int]
    deepest_fall: dict[int, int]
    loss_per_chip: Estimate | None
    house_edge: float | None


def summarise(
    name: str, seed: int | None, bankroll: int, rows: Numbers, wagers: Iterable[tuple[Rules, Spot, int]]
) -> Backtest:
    """`rows` has a row for each field of a `Row`, and a column for each session."""
    hands, wagered, balance, deepest_fall, ending = rows
    sessions, staked = hands.size, total(wagered)
    net = total(balance) - bankroll * sessions
    ruined, ahead = int((ending == Ending.ruined).sum()), int((balance > bankroll).sum())
    edges = [exact_odds(rules).house_edge[spot] * (amount / staked) for rules, spot, amount in wagers]
    return Backtest(
        strategy=name,
        seed=seed,
        sessions=sessions,
        hands=total(hands),
        wagered=staked,
        net=net,
        ruined=ruined,
        ahead=ahead,
        ruin_chance=chance(ruined, sessions),
        ahead_chance=chance(ahead, sessions),
        final_bankroll=_percentiles(balance),
        deepest_fall=_percentiles(deepest_fall),
        loss_per_chip=_ratio(bankroll - balance, wagered, -net / staked) if staked else None,
        house_edge=sum(edges) if staked else None,
    )


def total(numbers: Numbers) -> int:
    """Return a sum that may not fit in 64 bits, by adding the high and low halves apart."""
    return (int((numbers >> 32).sum()) << 32) + int((numbers & 0xFFFFFFFF).sum())


def chance(hits: int, trials: int) -> Estimate:
    """Return a share with Wilson's bounds, which stay honest at none and at all."""
    middle = (hits + _Z**2 / 2) / (trials + _Z**2)
    margin = _Z * sqrt(hits * (trials - hits) / trials + _Z**2 / 4) / (trials + _Z**2)
    return Estimate(
        hits / trials, middle - margin if hits else 0.0, middle + margin if hits < trials else 1.0
    )


def _ratio(losses: Numbers, wagered: Numbers, ratio: float) -> Estimate:
    """The sessions are the independent trials, since a system's hands depend on each other."""
    error = float(np.std(losses - ratio * wagered) / wagered.mean()) / sqrt(max(1, losses.size - 1))
    return Estimate(ratio, ratio - _Z * error, ratio + _Z * error)


def _percentiles(numbers: Numbers) -> dict[int, int]:
    found = np.percentile(numbers, PERCENTILES, method="inverted_cdf")
    return dict(zip(PERCENTILES, map(int, found), strict=True))
