"""What a benchmark finds: figures with their spread, and targets that are met or missed."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import Literal, NamedTuple

from rich import box
from rich.console import Console
from rich.table import Column, Table

_COMPARISONS = {"under": operator.lt, "at most": operator.le, "at least": operator.ge}


class Broken(Exception):
    """The work itself went wrong, so its figures would mean nothing."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Broken(otherwise)


class Figure(NamedTuple):
    name: str
    unit: str
    median: float
    least: float
    percentile_99: float
    most: float
    samples: int


class Target(NamedTuple):
    name: str
    measured: float
    wanted: str
    met: bool


@dataclass
class Report:
    figures: list[Figure] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)

    def figure(self, name: str, unit: str, samples: Sequence[float]) -> Figure:
        require(samples, f"nothing was measured for {name!r}")
        ranked = sorted(samples)
        spread = ranked[0], ranked[len(ranked) * 99 // 100], ranked[-1]
        self.figures.append(Figure(name, unit, median(ranked), *spread, len(ranked)))
        return self.figures[-1]

    def target(
        self, name: str, measured: float, how: Literal["under", "at most", "at least"], bound: float
    ) -> None:
        self.targets.append(Target(name, measured, f"{how} {bound:,g}", _COMPARISONS[how](measured, bound)))

    def show(self, title: str) -> None:
        figures = _table(title, "unit", "median", "least", "99%", "most", "samples")
        for one in self.figures:
            tail = _short(one.percentile_99) if one.samples >= 100 else ""
            spread = _short(one.least), tail, _short(one.most)
            figures.add_row(one.name, one.unit, _short(one.median), *spread, f"{one.samples:,}")
        targets = _table("target", "measured", "wanted", "")
        for name, measured, wanted, met in self.targets:
            targets.add_row(name, _short(measured), wanted, "met" if met else "[bold red]MISSED")
        Console(width=140).print(figures, targets)


def _table(first: str, *others: str) -> Table:
    return Table(first, *(Column(name, justify="right") for name in others), box=box.MARKDOWN)


def _short(number: float) -> str:
    return f"{number:,.0f}" if abs(number) >= 100 else f"{number:.3g}"
