"""The rows of a score log, as `csv` parses them, and which of the first are headings."""

import csv
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import chain, islice
from typing import NamedTuple

from baccarat.reading.results import RESULT_TITLES, WINNERS, Names, folded, is_mostly_results, winners_in
from baccarat.reading.text import plain, words
from baccarat.rules.drawing import Winner

MAX_HEADING_LINES = 8

_ROWS_SAMPLED = 30
# A heading is judged by its start, so that one long line cannot be slow.
_CHARACTERS_JUDGED = 1000
_DELIMITERS = "\t;,|；，"
_DATE = re.compile(r"\b(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})\b")
_NUMBER = re.compile(r"\W*\d[\d\W]*")
# A legend is the part in brackets of a title such as "Winner (B, P or T)".
_LEGEND = re.compile(r"(?<=\w) ?\(\w{1,6}(\W{1,3}\w{1,6}){2,3}\)\W*$")
_HEADERS = RESULT_TITLES | {"bet", "time"}
_TICKS = {"x", "×", "✓", "✔", "√", "*", "1", "y", "yes", "true"}
_UNTICKED = {"", "-", "0", "n", "no", "false"}


class Row(NamedTuple):
    """`line` and `last_line` count from 1, and differ where a quoted cell holds a line break."""

    line: int
    last_line: int
    cells: list[str]


class Sheet:
    """A log's lines, read as rows under the delimiter that divides most of the first ones."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        csv.field_size_limit(max(csv.field_size_limit(), sum(map(len, lines)) + len(lines) + 1))
        start = list(islice(filter(str.strip, lines), _ROWS_SAMPLED))
        self._delimiter = max(_DELIMITERS, key=lambda delimiter: _division(start, delimiter))
        self.first_rows = list(islice(self.rows(), _ROWS_SAMPLED))

    def rows(self, after_line: int = 0) -> Iterator[Row]:
        """Yield the rows that are not empty. A row whose quote is never closed ends beyond the last line."""
        lines = (f"{line}\n" for line in chain(islice(self.lines, after_line, None), [""]))
        reader = csv.reader(lines, delimiter=self._delimiter, skipinitialspace=True)
        end = after_line
        for cells in reader:
            start, end = end + 1, after_line + reader.line_num
            if cells and any(words(folded("".join(cells)))):
                yield Row(start, end, cells)

    def text_of(self, row: Row) -> str:
        return " ".join(self.lines[row.line - 1 : row.last_line]).strip()[:_CHARACTERS_JUDGED]

    def headings(self, names: Names) -> list[Row]:
        """Return the rows above the results. The last of them may name columns."""
        rows = self.first_rows
        texts = [plain(self.text_of(row)).lower() for row in rows[:MAX_HEADING_LINES]]
        count = _count_headings(texts, names)
        if count == len(rows) > 0 and not _is_header_alone(texts[-1]):
            count -= 1
        # A first row with a mistyped result looks like a heading, but has numbers where the next row does.
        while 0 < count < len(rows) and _are_alike(rows[count - 1], rows[count]):
            count -= 1
        if count + 1 < len(rows) and not (count and _names_results(rows[count - 1])):
            header, below = rows[count], rows[count + 1 :]
            count += _titles_numbers(header, below[0], names) or bool(tallied_sides(header, below))
        return rows[:count]


def tallied_sides(header: Row, below: list[Row]) -> dict[int, Winner]:
    """Return each side's column by its place, if most rows below have a tick in just one of them."""
    titles = enumerate(map(folded, header.cells[:_CHARACTERS_JUDGED]))
    sides = {place: WINNERS[title] for place, title in titles if title in WINNERS}
    if sorted(sides.values()) not in (["banker", "player"], ["banker", "player", "tie"]):
        return {}
    marks = [ticks(row, sides) if len(row.cells) > 1 else None for row in below]
    ticked, blank = sum(len(marked or ()) == 1 for marked in marks), marks.count([])
    # "B,P,T" above the one row "B,," is more likely four results.
    least = 2 if all(len(header.cells[place].strip()) == 1 for place in sides) else 1
    return sides if ticked >= least and 2 * ticked > len(below) - blank else {}


def ticks(row: Row, sides: dict[int, Winner]) -> list[Winner] | None:
    """Return the sides that a row ticks, or None if one of their cells holds something else."""
    marks = {side: folded(row.cells[place]) for place, side in sides.items() if place < len(row.cells)}
    marked = [side for side, mark in marks.items() if mark not in _UNTICKED]
    return (
        marked if all(marks[side] in _TICKS or WINNERS.get(marks[side]) == side for side in marked) else None
    )


def _division(lines: list[str], delimiter: str) -> tuple[int, int]:
    widths = [len(cells) for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True)]
    return sum(width > 1 for width in widths), sum(widths)


def _cells_in(line: str) -> set[str]:
    return {" ".join(words(cell)) for cell in re.split(f"[{_DELIMITERS}]", _LEGEND.sub("", line))}


def _count_headings(lines: list[str], names: Names) -> int:
    below_header = named_a_result = False
    for count, line in enumerate(lines):
        line = _DATE.sub("date", _LEGEND.sub("", line))
        found, cells = list(words(line)), _cells_in(line)
        is_header, names_a_result = bool(cells & _HEADERS), any(word in WINNERS for word in found)
        # A row with a remark beside its result is data, and so is a bad cell under a column's header.
        is_row = (
            not cells.isdisjoint(names)
            or (names_a_result and (below_header or named_a_result))
            or (below_header and len(found) == 1)
        )
        if not (is_header or (_is_heading(found, names) and not is_row)):
            return count
        below_header, named_a_result = is_header, named_a_result or names_a_result
    return len(lines)


def _is_header_alone(line: str) -> bool:
    """Return whether a log's last line is a header, and not a name for results that follow it on the line."""
    cells = _cells_in(line)
    return bool(cells & _HEADERS) and not any(cell and set(cell) <= set("bpt ") for cell in cells)


def _names_results(row: Row) -> bool:
    return any(folded(cell) in RESULT_TITLES for cell in row.cells[:_CHARACTERS_JUDGED])


def _numbers(row: Row) -> list[bool]:
    return [bool(_NUMBER.fullmatch(cell)) for cell in row.cells]


def _are_alike(above: Row, below: Row) -> bool:
    numbers = _numbers(above)
    return numbers == _numbers(below) and len(numbers) > 1 and any(numbers)


def _titles_numbers(header: Row, below: Row, names: Names) -> bool:
    """Return whether a row is words above numbers, as "Player,Banker,Who" is above "8,5,P"."""
    pairs = list(
        islice(zip(map(folded, header.cells), map(folded, below.cells), strict=False), _CHARACTERS_JUDGED)
    )
    return (
        len(pairs) > 1
        and not any(_numbers(header))
        and any(title and _NUMBER.fullmatch(cell) and not winners_in(cell, names) for title, cell in pairs)
        and any(cell in names for _, cell in pairs)
        and not any(title in names and cell in WINNERS for title, cell in pairs)
    )


def _is_heading(found: list[str], names: Names) -> bool:
    """Return whether a line's words are prose, as opposed to results with a typo among them."""
    if not found or set(found[0]).issubset(WINNERS):
        return False
    results = [len(winners_in(word, WINNERS) or ()) for word in found]
    return results.count(0) >= sum(results) and any(_is_prose(word[:40], names) for word in found)


def _is_prose(word: str, names: Names) -> bool:
    misspelt = any(
        sorted(word) == sorted(name) or SequenceMatcher(None, word, name).ratio() >= 0.8 for name in names
    )
    is_long = sum(map(str.isalpha, word)) >= (3 if word.isascii() else 2)
    return word in _HEADERS or (is_long and not misspelt and not is_mostly_results(word, names))
