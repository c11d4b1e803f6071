"""The built-in systems again, for many sessions side by side. Tests hold each to its form in `systems.py`.

Stakes here are whole chips. Results are multiplied in, since choosing by a random mask is slower.
"""

import numpy as np
from numpy.typing import NDArray

from baccarat.strategy.systems import FIBONACCI, FIRST_LINE, ONE_THREE_TWO_SIX, PAROLI_WINS

Numbers = NDArray[np.int64]


class FastSystem:
    """`wanted` is the stake that each session calls for. `won` and `lost` are arrays of 0 and 1."""

    def __init__(self, sessions: int, unit: int, maximum: int) -> None:
        self.unit = unit
        # Any more units than this are cut down to the same stake.
        self.most_units = -(-maximum // unit)
        self.wanted: Numbers = np.full(sessions, unit, np.int64)
        self.step: Numbers = np.zeros(sessions, np.int64)

    def after(self, won: Numbers, lost: Numbers, stake: Numbers) -> None:
        """Move on from a round. A session that neither won nor lost stays as it is."""
        raise NotImplementedError

    def keep(self, going: NDArray[np.bool_]) -> None:
        """Drop the sessions that have ended."""
        self.wanted, self.step = self.wanted[going], self.step[going]


class Flat(FastSystem):
    def after(self, won: Numbers, lost: Numbers, stake: Numbers) -> None:
        pass


class Martingale(FastSystem):
    def after(self, won: Numbers, lost: Numbers, stake: Numbers) -> None:
        self.wanted += won * (self.unit - self.wanted) + lost * (2 * stake - self.wanted)


class Paroli(FastSystem):
    def after(self, won: Numbers, lost: Numbers, stake: Numbers) -> None:
        self.step += won
        goes_on = (1 - lost) * (self.step < PAROLI_WINS)
        self.step *= goes_on
        self.wanted = self.unit + goes_on * (self.wanted + won * (2 * stake - self.wanted) - self.unit)


class Dalembert(FastSystem):
    def after(self, won: Numbers, lost: Numbers, stake: Numbers) -> None:
        self.step = np.maximum(self.step + lost - won, 0)
        self.wanted = self.unit * np.minimum(self.step + 1, self.most_units)


class Fibonacci(FastSystem):
    def __init__(self, sessions: int, unit: int, maximum: int) -> None:
        super().__init__(sessions, unit, maximum)
        self._stakes = unit * np.minimum(FIBONACCI, self.most_units)

    def after(self, won: Numbers, lost: Numbers, stake: Numbers) -> None:
        self.step = np.maximum(self.step + lost - 2 * won, 0)
        self.wanted = self._stakes.take(self.step, mode="clip")


class OneThreeTwoSix(FastSystem):
    def after(self, won: Numbers, lost: Numbers, stake: Numbers) -> None:
        self.step = (self.step + won) * (1 - lost)
        self.step *= self.step < len(ONE_THREE_TWO_SIX)
        self.wanted = (self.unit * np.array(ONE_THREE_TWO_SIX)).take(self.step)


class Labouchere(FastSystem):
    """Each session's line is a column of `_lines`, from row `_first` to row `step`.

    A line never descends, so once a number reaches `most_units` the later ones have too. The last row
    stands for all of those, which keeps a long losing run from taking memory.
    """

    _units: Numbers

    def __init__(self, sessions: int, unit: int, maximum: int) -> None:
        super().__init__(sessions, unit, maximum)
        # The smallest type keeps the lines in the processor's cache.
        shape, smallest = (4 * len(FIRST_LINE), sessions), np.min_scalar_type(self.most_units)
        self._lines = np.full(shape, self.most_units, smallest)
        self._lines[: len(FIRST_LINE)] = np.minimum(FIRST_LINE, self.most_units)[:, None]
        self._columns = np.arange(sessions)
        self._first = np.zeros(sessions, np.int64)
        self.step += len(FIRST_LINE) - 1
        self._add_ends()

    def after(self, won: Numbers, lost: Numbers, stake: Numbers) -> None:
        following = self.step + 1
        if ((following >= len(self._lines) - 1) & (self._units < self.most_units)).any():
            self._lines = np.pad(
                self._lines, ((0, len(self._lines)), (0, 0)), constant_values=self.most_units
            )
        # The sum is written after every line, and becomes part of those that lost.
        self._lines.ravel()[self._cells(following)] = self._units
        self._first += won
        self.step += lost - won
        emptied = np.flatnonzero(self._first > self.step)
        self._first[emptied], self.step[emptied] = 0, len(FIRST_LINE) - 1
        columns = self._columns.take(emptied)
        for row, number in zip(self._lines, FIRST_LINE, strict=False):
            row[columns] = min(number, self.most_units)
        self._add_ends()

    def keep(self, going: NDArray[np.bool_]) -> None:
        super().keep(going)
        self._first, self._columns, self._units = self._first[going], self._columns[going], self._units[going]

    def _add_ends(self) -> None:
        first, last = self._lines.take(self._cells(self._first)), self._lines.take(self._cells(self.step))
        other = (first * (self._first < self.step)).astype(np.int64)
        self._units = np.minimum(last.astype(np.int64) + other, self.most_units)
        self.wanted = self.unit * self._units

    def _cells(self, rows: Numbers) -> Numbers:
        cells: Numbers = np.minimum(rows, len(self._lines) - 1) * self._lines.shape[1] + self._columns
        return cells


FAST_SYSTEMS: dict[str, type[FastSystem]] = {
    "flat": Flat,
    "martingale": Martingale,
    "paroli": Paroli,
    "dalembert": Dalembert,
    "fibonacci": Fibonacci,
    "labouchere": Labouchere,
    "1-3-2-6": OneThreeTwoSix,
}
