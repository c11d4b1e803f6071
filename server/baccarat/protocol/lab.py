"""What `GET /api/lab` answers. Chances and edges are fractions of one."""

from typing import Literal

from baccarat.protocol.parts import Model
from baccarat.rules.bets import Spot

LAB_SESSIONS = 2000
MAX_LAB_HANDS = 1000
MAX_LAB_SYSTEMS = 2
MIN_LAB_CHIPS = 10
MAX_LAB_CHIPS = 100_000
MAX_LAB_SEED = 999_999_999

SystemName = Literal["flat", "martingale", "paroli", "dalembert", "fibonacci", "labouchere", "1-3-2-6"]


class Measured(Model):
    """A figure, and the bounds that hold its true value 95 times in 100."""

    value: float
    low: float
    high: float


class Spread(Model):
    """The 5th, 25th, 50th, 75th and 95th percentiles of the sessions' bankrolls."""

    lowest: int
    low: int
    median: int
    high: int
    highest: int


class SystemResult(Model):
    """`fan`, and each session in `paths`, has an item for each of the lab's `marks`.

    `endings` counts the sessions in each bar. `wagered` and `net` are a session's averages, and
    `deepest_fall` is the median.
    """

    system: SystemName
    ruined: Measured
    ahead: Measured
    loss_per_chip: Measured
    wagered: int
    net: int
    deepest_fall: int
    fan: list[Spread]
    paths: list[list[int]]
    endings: list[int]


class Lab(Model):
    """Built-in systems on the same shoes. `marks` are numbers of hands played, from 0 to `hands`.

    Bar `n` of the endings holds the bankrolls above `bars_from + n * bar_width`, up to the next bar's start.
    The first and the last bar also hold all that lie beyond them.
    """

    spot: Spot
    bankroll: int
    hands: int
    seed: int
    sessions: int
    unit: int
    min_bet: int
    max_bet: int
    house_edge: float
    marks: list[int]
    bars_from: int
    bar_width: int
    results: list[SystemResult]
