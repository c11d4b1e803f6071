"""What `GET /api/me/statistics` answers. It covers the rounds that a player's own wallet bet on."""

from baccarat.protocol.parts import Model
from baccarat.rules.bets import Spot

MAX_CHART_POINTS = 240


class BalancePoint(Model):
    """A point is the state after a number of `rounds`. `expected` is the net that the house edges predict."""

    rounds: int
    at: int
    balance: int
    net: int
    expected: int


class SpotResults(Model):
    spot: Spot
    won: int
    lost: int
    pushed: int
    staked: int
    net: int
    expected: int


class Run(Model):
    """A run is a stretch of the player's rounds with none left out. `at` is when it ended."""

    rounds: int
    net: int
    at: int


class Statistics(Model):
    """`best_run` and `worst_run` gained and lost the most. A round that breaks even ends no streak."""

    rounds: int
    staked: int
    net: int
    expected: int
    commission: int
    spots: list[SpotResults]
    best_run: Run | None
    worst_run: Run | None
    most_wins_in_a_row: int
    most_losses_in_a_row: int
    chart: list[BalancePoint]
