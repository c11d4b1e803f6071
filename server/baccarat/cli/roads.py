"""`baccarat roads`: the five scoreboards, from a score log."""

import json
from collections import Counter
from collections.abc import Iterable
from shutil import get_terminal_size
from typing import Annotated

import typer

from baccarat.reading.files import MAX_LIST_BYTES, read_argument
from baccarat.reading.score_log import read_digit_meanings, read_score_log
from baccarat.reading.text import decode_list
from baccarat.rules.drawing import Hand, Winner
from baccarat.rules.roads import ROWS, Roads

# A mark is its column, its row and its letter. On the Big Road its ties follow.
Mark = tuple[int, int, str] | tuple[int, int, str, int]

_DERIVED = ("big_eye_boy", "small_road", "cockroach_pig")
_HANDS: tuple[Hand, ...] = ("banker", "player")
_RESULT_COLOURS = {"B": "red", "P": "blue", "T": "green"}
_DERIVED_COLOURS = {"R": "red", "B": "blue"}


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
    """Draw the five roads for a list of results."""
    meanings = read_digit_meanings(digits)
    log = read_score_log(decode_list(read_argument(file, MAX_LIST_BYTES)), meanings, column)
    for remark in log.remarks:
        typer.echo(f"baccarat: {remark}", err=True)
    roads = Roads()
    boards = _fill(roads, log.winners)
    if as_json:
        print(json.dumps(boards))
        return
    counts = Counter(log.winners)
    if counts["tie"] and not boards["big_road"]:
        boards["big_road"] = [(0, 0, "T", counts["tie"])]
    for name, marks in boards.items():
        typer.secho(name.replace("_", " ").title(), bold=True)
        typer.echo("\n".join(_draw(marks, _DERIVED_COLOURS if name in _DERIVED else _RESULT_COLOURS)))
    typer.echo(f"Banker {counts['banker']}, Player {counts['player']}, Tie {counts['tie']}")
    for hand in _HANDS:
        asked = ", ".join(colour or "nothing" for colour in roads.ask(hand))
        typer.echo(f"A {hand.title()} win would add: {asked}")
    typer.echo("A number on the Big Road counts ties. On the last three roads R is red and B is blue.")
    typer.echo("The roads predict nothing.")


def _fill(roads: Roads, winners: Iterable[Winner]) -> dict[str, list[Mark]]:
    boards: dict[str, list[Mark]] = {name: [] for name in ("bead_plate", "big_road", *_DERIVED)}
    big_road = boards["big_road"]
    for winner in winners:
        marks, letter = roads.add(winner), winner[0].upper()
        boards["bead_plate"].append((*marks.bead, letter))
        column, row, ties = marks.big
        if winner != "tie":
            big_road.append((column, row, letter, ties))
        elif big_road:
            big_road[-1] = (column, row, big_road[-1][2], ties)
        for name, mark in zip(_DERIVED, marks.derived, strict=True):
            if mark:
                boards[name].append((mark[0], mark[1], mark[2][0].upper()))
    return boards


def _draw(marks: list[Mark], colours: dict[str, str]) -> Iterable[str]:
    """A road's lines. One that is wider than the terminal goes on underneath."""
    if not marks:
        yield "no marks yet\n"
        return
    cells = {
        (column, row): letter + "".join(str(n or "") for n in ties) for column, row, letter, *ties in marks
    }
    width = max(map(len, cells.values())) + 1
    columns = max(column for column, _ in cells) + 1
    across = max(1, get_terminal_size().columns // width)
    for first in range(0, columns, across):
        for row in range(ROWS):
            line = (cells.get((column, row), ".") for column in range(first, min(first + across, columns)))
            yield "".join(typer.style(cell.ljust(width), fg=colours.get(cell[0])) for cell in line)
        yield ""
