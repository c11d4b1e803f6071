"""The five scoreboards. A mark never moves once it is placed, so they are built a result at a time."""

from dataclasses import dataclass
from typing import Literal

from baccarat.rules.drawing import Hand, Winner

ROWS = 6
LOOK_BACKS = (1, 2, 3)

Colour = Literal["red", "blue"]
DerivedMark = tuple[int, int, Colour]
Ask = tuple[Colour | None, ...]


@dataclass(frozen=True, slots=True)
class Marks:
    """What one result draws. Cells are (column, row).

    `big` also holds the ties counted on that cell so far. A tie redraws the latest cell, and ties
    before the first win stand alone in the first. `derived` is Big Eye Boy, Small Road and
    Cockroach Pig.
    """

    bead: tuple[int, int]
    big: tuple[int, int, int]
    derived: tuple[DerivedMark | None, ...]


class _Grid:
    """The Big Road's layout, which the derived roads share."""

    def __init__(self) -> None:
        # Each column has a byte, with a bit for each row that is taken.
        self._taken = bytearray()
        self._colour: str | None = None
        self._streak_column = -1
        self.latest = (0, 0)

    def place(self, colour: str) -> tuple[int, int]:
        column, row = self.latest
        if colour != self._colour:
            column, row = self._streak_column + 1, 0
            while self._is_taken(column, row):
                column += 1
            self._colour, self._streak_column = colour, column
        elif row + 1 < ROWS and not self._is_taken(column, row + 1):
            row += 1
        else:
            column += 1
        self.latest = (column, row)
        if column == len(self._taken):
            self._taken.append(0)
        self._taken[column] |= 1 << row
        return self.latest

    def copy(self) -> "_Grid":
        twin = _Grid()
        vars(twin).update(vars(self), _taken=self._taken.copy())
        return twin

    def _is_taken(self, column: int, row: int) -> bool:
        return column < len(self._taken) and bool(self._taken[column] >> row & 1)


class Roads:
    """One shoe's scoreboards."""

    def __init__(self) -> None:
        self.results = 0
        self._ties = 0
        self._streaks: list[int] = []
        self._leader: Hand | None = None
        self._big = _Grid()
        self._derived = [_Grid() for _ in LOOK_BACKS]

    def copy(self) -> "Roads":
        twin = Roads.__new__(Roads)
        grids = {"_big": self._big.copy(), "_derived": [grid.copy() for grid in self._derived]}
        vars(twin).update(vars(self), _streaks=self._streaks.copy(), **grids)
        return twin

    def add(self, winner: Winner) -> Marks:
        bead = divmod(self.results, ROWS)
        self.results += 1
        if winner == "tie":
            self._ties += 1
            return Marks(bead, (*self._big.latest, self._ties), (None,) * len(LOOK_BACKS))
        derived = tuple(
            (*grid.place(colour), colour) if colour else None
            for grid, colour in zip(self._derived, self.ask(winner), strict=True)
        )
        if self._leader is not None:
            self._ties = 0
        if winner == self._leader:
            self._streaks[-1] += 1
        else:
            self._streaks.append(1)
        self._leader = winner
        return Marks(bead, (*self._big.place(winner), self._ties), derived)

    def ask(self, winner: Hand) -> Ask:
        """The mark that a win by `winner` would add to each derived road."""
        lengths = self._streaks
        if winner == self._leader:
            streak, depth = len(lengths) - 1, lengths[-1]
            return tuple(
                None if streak < back else "blue" if lengths[streak - back] == depth else "red"
                for back in LOOK_BACKS
            )
        return tuple(
            None if len(lengths) <= back else "red" if lengths[-1] == lengths[-1 - back] else "blue"
            for back in LOOK_BACKS
        )
