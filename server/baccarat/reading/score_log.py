"""Results as players note them: `BPPT`, whole words, Chinese, a spreadsheet or JSON."""

import json
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from baccarat.errors import InputError
from baccarat.reading.columns import Column, check_width, is_newest_first, results_column
from baccarat.reading.json_text import measure_text, unique_keys
from baccarat.reading.results import RESULT_TITLES, WINNERS, Names, folded, read_results
from baccarat.reading.rows import Row, Sheet, tallied_sides, ticks
from baccarat.reading.text import lines_of, quoted, words
from baccarat.rules.drawing import Winner

MAX_REMARKS = 30

# Numbers stay text, so that none is too long to read.
_JSON = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=unique_keys)
_JSON_START = re.compile(r"\s*[\[{]")
_JSON_OBJECT_START = re.compile(r'[\s\[]*\{\s*"[^"]*"\s*:')
_NOT_SPACE = re.compile(r"\S")


@dataclass(slots=True)
class ScoreLog:
    """`remarks` tell of all that was passed over, so that nothing is dropped in silence."""

    winners: list[Winner] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    unlisted: int = 0

    def remark(self, text: str) -> None:
        if len(self.remarks) < MAX_REMARKS:
            self.remarks.append(text)
        else:
            self.unlisted += 1

    def add(self, place: str, winners: list[Winner]) -> None:
        self.winners += winners
        if not winners:
            self.remark(f"{place} has no result, and is passed over")

    def put_in_order(self, columns: list[Column]) -> None:
        if len(self.winners) > 1 and is_newest_first(columns):
            self.winners.reverse()
            self.remarks.append("the newest result comes first, so the log is read from its end")


def read_score_log(text: str, digits: Names, column: str | None = None) -> ScoreLog:
    """Return every result in `text`, oldest first. Anything unknown is an `InputError` with its place."""
    log, names = ScoreLog(), {**WINNERS, **digits}
    if (values := _parse_json(text)) is not None:
        _read_json(log, values, names, column)
    else:
        _read_lines(log, Sheet(lines_of(text)), names, column)
    if log.unlisted:
        log.remarks.append(f"{log.unlisted:,} more remarks are not listed")
    if not log.winners:
        log.remarks.append("the file has no results")
    return log


def _read_lines(log: ScoreLog, sheet: Sheet, names: Names, wanted: str | None) -> None:
    headings = sheet.headings(names)
    for row in headings:
        log.remark(f"line {row.line} is taken as a heading: {quoted(sheet.text_of(row))}")
    if headings and _read_table(log, sheet, headings[-1], names, wanted):
        return
    title = folded(sheet.text_of(headings[-1])) if headings else ""
    has_rows = len(sheet.first_rows) > len(headings)
    if wanted is not None and has_rows and list(words(title)) != list(words(folded(wanted))):
        raise InputError(f"there is no header with a column {quoted(wanted)}")
    start = headings[-1].last_line if headings else 0
    for number, line in enumerate(islice(sheet.lines, start, None), start + 1):
        log.winners += read_results(f"line {number}", line, names)


def _read_table(log: ScoreLog, sheet: Sheet, header: Row, names: Names, wanted: str | None) -> bool:
    """Read the rows under `header`, unless they are a plain list of results. Return whether it did."""
    if len(header.cells) < 2:
        return False
    check_width(len(header.cells))
    columns, rows = [Column(cell.strip()) for cell in header.cells], 0
    titles = [column.title for column in columns if column.title]
    sides = tallied_sides(header, [row for row in sheet.first_rows if row.line > header.line])
    is_titled = bool(sides) or (len(titles) > 1 and not RESULT_TITLES.isdisjoint(titles))
    is_table = False
    for row in sheet.rows(header.last_line):
        rows += 1
        if any(words("".join(row.cells[len(columns) :]))):
            return False
        is_table = is_table or sum(is_titled or any(words(cell)) for cell in row.cells) > 1
        for column, cell in zip(columns, row.cells, strict=False):
            column.add(cell, names)
    if not is_table:
        return False
    others = (column for place, column in enumerate(columns) if place not in sides)
    if sides and wanted is None and not any(2 * column.results > rows for column in others):
        log.remark("results are taken from the ticks in each side's column")
        for row in _whole_rows(log, sheet, header):
            if (ticked := ticks(row, sides)) is None or len(ticked) > 1:
                raise InputError(f"line {row.line}: mark one side only, with its own letter, an x or a 1")
            log.add(f"line {row.line}", ticked)
    else:
        chosen = results_column(columns, rows, wanted)
        log.remark(f"results are taken from the column {quoted(chosen.name)}")
        index = columns.index(chosen)
        for row in _whole_rows(log, sheet, header):
            place = f"line {row.line}"
            log.add(place, read_results(place, "".join(row.cells[index : index + 1]), names))
    log.put_in_order(columns)
    return True


def _whole_rows(log: ScoreLog, sheet: Sheet, header: Row) -> Iterator[Row]:
    """Yield the rows under `header`. A stray quote joins lines, so each row of several lines is reported."""
    for row in sheet.rows(header.last_line):
        if row.last_line > len(sheet.lines):
            raise InputError(f"line {row.line}: a quote is opened and never closed")
        if row.last_line > row.line:
            log.remark(f"lines {row.line} to {row.last_line} are one row, since a quoted cell spans them")
        yield row


def _parse_json(text: str) -> list[object] | None:
    """Return the JSON values in `text`, which may follow one another, or None for any other log."""
    if not _JSON_START.match(text):
        return None
    deque(measure_text(text), maxlen=0)
    values, end = [], 0
    try:
        while start := _NOT_SPACE.search(text, end):
            value, end = _JSON.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        if not _JSON_OBJECT_START.match(text):
            return None
        raise InputError(
            f"line {error.lineno}, column {error.colno}: the JSON is broken or cut short"
        ) from None
    return values


def _read_json(log: ScoreLog, values: list[object], names: Names, wanted: str | None) -> None:
    columns: dict[tuple[str, int], Column] = {}
    for key, depth, cell in _fields(values):
        if (key, depth) not in columns:
            columns[key, depth] = Column(key, depth)
            check_width(len(columns))
        if cell is not None:
            columns[key, depth].add(cell, names)
    found = list(columns.values())
    if not any(column.filled for column in found):
        return
    may_be_results = any(
        column.results or column.title in RESULT_TITLES or not column.depth for column in found
    )
    if wanted is None and not may_be_results:
        fields = ", ".join(quoted(column.name) for column in found[:20])
        log.remark(f"none of the fields {fields} holds results: see --column and --digits")
        return
    is_list = len(found) == 1 and wanted is None and (not found[0].depth or found[0].results)
    chosen = found[0] if is_list else results_column(found, 0, wanted)
    if chosen.depth:
        log.remark(f"results are taken from the field {quoted(chosen.name)}")
    cells = (cell for key, depth, cell in _fields(values) if (key, depth) == (chosen.name, chosen.depth))
    for number, cell in enumerate((cell for cell in cells if cell is not None), 1):
        log.add(f"item {number}", read_results(f"item {number}", cell, names))
    records = _count_records_without(values, chosen.name, chosen.depth)
    if records:
        log.remark(f"records with no {quoted(chosen.name)} are passed over: {records:,}")
    log.put_in_order([column for column in found if column.depth == chosen.depth])


def _fields(value: object, key: str = "", depth: int = 0) -> Iterator[tuple[str, int, str | None]]:
    """Yield each plain value's key, depth in objects, and text. An empty list yields None for its text."""
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _fields(inner, name, depth + 1)
    elif isinstance(value, list):
        if not value and depth:
            yield key, depth, None
        for inner in value:
            yield from _fields(inner, key, depth)
    else:
        yield key, depth, "" if value is None else str(value)


def _count_records_without(value: object, key: str, depth: int) -> int:
    if isinstance(value, list):
        return sum(_count_records_without(inner, key, depth) for inner in value)
    if not isinstance(value, dict):
        return 0
    if depth <= 1:
        return int(key not in value)
    inner = list(value.values())
    if depth == 2 and not any(isinstance(it, dict) and key in it for it in inner):
        # An object beside the list of records, such as an audit file's rules, is not one of them.
        inner = [it for it in inner if isinstance(it, list)]
    return _count_records_without(inner, key, depth - 1)
