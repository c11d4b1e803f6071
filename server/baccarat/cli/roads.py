"""`baccarat roads`: the five scoreboards, from a score log."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from shutil import get_terminal_size
from typing import Annotated

import typer

from baccarat.cli.long_lists import print_list
from baccarat.reading.files import MAX_LIST_BYTES, read_argument
from baccarat.reading.results import read_digit_meanings
from baccarat.reading.score_log import read_score_log
from baccarat.reading.text import decode_list
from baccarat.rules.drawing import Hand, Winner
from baccarat.rules.roads import ROWS, Roads

# A sign is a mark's letter, followed on the Big Road by its number of ties.
Sign = tuple[str] | tuple[str, int]

_DERIVED = ("big_eye_boy", "small_road", "cockroach_pig")
_HANDS: tuple[Hand, ...] = ("banker", "player")
_RESULT_COLOURS = {"B": "red", "P": "blue", "T": "green"}
_DERIVED_COLOURS = {"R": "red", "B": "blue"}


class _Board:
    """One road's marks in the order of play, at eight bytes each, since a log may hold millions."""

    def __init__(self) -> None:
        self._cells, self._signs = array("I"), array("I")
        self._numbers: dict[Sign, int] = {}

    def __len__(self) -> int:
        return len(self._cells)

    def place(self, column: int, row: int, sign: Sign) -> None:
        self._cells.append(column * ROWS + row)
        self._signs.append(self._numbers.setdefault(sign, len(self._numbers)))

    def change_latest(self, sign: Sign) -> None:
        self._signs[-1] = self._numbers.setdefault(sign, len(self._numbers))

    def marks(self) -> Iterator[tuple[int | str, ...]]:
        signs = list(self._numbers)
        for cell, number in zip(self._cells, self._signs, strict=True):
            yield (*divmod(cell, ROWS), *signs[number])

    def drawn(self, colours: dict[str, str]) -> Iterator[str]:
        """Yield the road as blocks of lines. A road that is wider than the terminal goes on underneath."""
        if not self:
            yield "no marks yet\n"
            return
        labels = [letter + "".join(str(n or "") for n in ties) for letter, *ties in self._numbers] + ["."]
        width = max(len(labels[number]) for number in set(self._signs)) + 1
        styled = [typer.style(label.ljust(width), fg=colours.get(label[0])) for label in labels]
        grid = array("I", [len(labels) - 1]) * (ROWS * (max(self._cells) // ROWS + 1))
        for cell, number in zip(self._cells, self._signs, strict=True):
            grid[cell] = number
        step = ROWS * max(1, get_terminal_size().columns // width)
        for first in range(0, len(grid), step):
            rows = (grid[first + row : first + step : ROWS] for row in range(ROWS))
            yield "".join("".join(map(styled.__getitem__, row)) + "\n" for row in rows)


def command(
    file: Annotated[
        str, typer.Argument(metavar="FILE|-", help="Results such as BPPTB, or - for standard input.")
    ],
    digits: Annotated[
        str, typer.Option(metavar="MAP", help="What digits mean in this log, such as 1=B,2=P,3=T.")
    ] = "",
    column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The results' column, in a sheet with several.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the marks as JSON.")] = False,
) -> None:
    meanings = read_digit_meanings(digits)
    log = read_score_log(decode_list(read_argument(file, MAX_LIST_BYTES)), meanings, column)
    for remark in log.remarks:
        typer.echo(f"baccarat: {remark}", err=True)
    roads = Roads()
    boards = _fill(roads, log.winners)
    if as_json:
        for place, (name, board) in enumerate(boards.items()):
            print(", " if place else "{", f'"{name}": ', sep="", end="")
            print_list(board.marks())
        print("}")
        return
    counts = Counter(log.winners)
    if counts["tie"] and not boards["big_road"]:
        boards["big_road"].place(0, 0, ("T", counts["tie"]))
    for name, board in boards.items():
        typer.secho(name.replace("_", " ").title(), bold=True)
        for block in board.drawn(_DERIVED_COLOURS if name in _DERIVED else _RESULT_COLOURS):
            typer.echo(block)
    typer.echo(f"Banker {counts['banker']}, Player {counts['player']}, Tie {counts['tie']}")
    for hand in _HANDS:
        asked = ", ".join(colour or "nothing" for colour in roads.ask(hand))
        typer.echo(f"A {hand.title()} win would add: {asked}")
    typer.echo("A number on the Big Road counts ties. On the last three roads R is red and B is blue.")
    typer.echo("The roads predict nothing.")


def _fill(roads: Roads, winners: Iterable[Winner]) -> dict[str, _Board]:
    boards = {name: _Board() for name in ("bead_plate", "big_road", *_DERIVED)}
    bead_plate, big_road, *derived = boards.values()
    leader = None
    for winner in winners:
        marks, letter = roads.add(winner), winner[0].upper()
        bead_plate.place(*marks.bead, (letter,))
        column, row, ties = marks.big
        if winner != "tie":
            leader = letter
            big_road.place(column, row, (letter, ties))
        elif leader:
            big_road.change_latest((leader, ties))
        for board, mark in zip(derived, marks.derived, strict=True):
            if mark:
                board.place(mark[0], mark[1], (mark[2][0].upper(),))
    return boards
