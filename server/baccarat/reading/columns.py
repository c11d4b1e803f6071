"""Which column of a sheet, or which field of some JSON, holds the results, and which way they run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from baccarat.errors import InputError
from baccarat.reading.results import RESULT_TITLES, Names, folded
from baccarat.reading.text import quoted

MAX_COLUMNS = 20_000

# This is the first title of a player's exported history, which is written newest first.
_EXPORTED_TIME = "time (utc)"
_TIME_TITLES = {_EXPORTED_TIME, "time", "date", "timestamp", "settled_at", "时间", "時間", "日期"}
_COUNT_TITLES = {"round", "hand", "number", "no", "no.", "#", "局"}
_SORTABLE_TIME = re.compile(r"\d{4}([-/])\d\d\1\d\d([ t]\d\d:.*)?|\d{10}|\d{13}")


@dataclass(slots=True, eq=False)
class Column:
    """Counts over one column's cells. `depth` is how many JSON objects it lies within."""

    name: str
    depth: int = 0
    title: str = field(init=False)
    filled: int = 0
    results: int = 0
    rises: int = 0
    falls: int = 0
    latest: str = ""

    def __post_init__(self) -> None:
        self.title = folded(self.name)

    def add(self, cell: str, names: Names) -> None:
        if not (cell := folded(cell)):
            return
        self.filled += 1
        self.results += cell in names
        before, self.latest = self.latest, cell
        if self.title in _TIME_TITLES and _SORTABLE_TIME.fullmatch(before) and _SORTABLE_TIME.fullmatch(cell):
            self.rises += cell > before
            self.falls += cell < before
        elif self.title in _COUNT_TITLES and re.fullmatch(r"\d{1,9} \d{1,9}", f"{before} {cell}"):
            self.rises += int(cell) == int(before) + 1
            self.falls += int(cell) == int(before) - 1


def check_width(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(f"the file has more than the limit of {MAX_COLUMNS:,} columns or fields")


def results_column(columns: list[Column], rows: int, wanted: str | None) -> Column:
    """Return the column named `wanted`, or else the only one that can be meant."""
    fitting = next(filter(None, _candidates(columns, rows, wanted)), [])
    # The shallowest field is taken, since a round's `winner` is nested less deeply than its bets' `spot`.
    depth = min((column.depth for column in fitting), default=0)
    fitting = [column for column in fitting if column.depth == depth]
    if len(fitting) != 1:
        titles = ", ".join(quoted(column.name) for column in columns[:20])
        raise InputError(
            f"the columns are {titles}. Name the one with the results in --column, "
            "and if they are digits say what they mean, as in --digits 1=B,2=P,3=T"
        )
    return fitting[0]


def is_newest_first(columns: list[Column]) -> bool:
    """Return whether the times only fall or, in a log without times, most round numbers count down."""
    for column in columns:
        if column.title in _TIME_TITLES and (column.rises or column.falls):
            return not column.rises
    for column in columns:
        if 2 * max(column.rises, column.falls) >= column.filled > 0:
            return column.falls > column.rises
    return any(column.title == _EXPORTED_TIME for column in columns)


def _candidates(columns: list[Column], rows: int, wanted: str | None) -> Iterator[list[Column]]:
    if wanted is not None:
        yield [column for column in columns if column.title == folded(wanted)]
        return
    yield [column for column in columns if 2 * column.results > max(rows, column.filled)]
    yield [column for column in columns if column.title in RESULT_TITLES and column.results]
    yield [column for column in columns if 2 * column.results > column.filled]
    yield [column for column in columns if column.title in RESULT_TITLES]
