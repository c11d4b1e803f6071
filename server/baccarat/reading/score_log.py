"""Results as players note them: `BPPT`, whole words, Chinese, or a column of a spreadsheet."""

import csv
import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher

from baccarat.errors import InputError
from baccarat.reading.text import plain_lines, quoted, words
from baccarat.rules.drawing import Winner

MAX_HEADING_LINES = 8

_SPELLINGS: dict[Winner, str] = {
    "banker": "b banker banco bank 庄 莊 庄家 莊家",
    "player": "p player punto 闲 閒 閑 闲家 閒家 閑家",
    "tie": "t tie 和 和局",
}
_WINNERS = {name: winner for winner, names in _SPELLINGS.items() for name in names.split()}
_DATE = re.compile(r"\b(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})\b")
_DELIMITERS = ",;\t|"
_NUMBER = re.compile(r"\W*\d[\d\W]*")
# As in "Winner (B, P or T)".
_LEGEND = re.compile(r"(?<=\w) ?\(\w{1,6}(\W{1,3}\w{1,6}){2,3}\)\W*$")
_HEADERS = {
    "result",
    "results",
    "winner",
    "outcome",
    "output",
    "bet",
    "time",
    "b/p/t",
    "p/b/t",
    "结果",
    "結果",
}

Line = tuple[int, str]


@dataclass(frozen=True, slots=True)
class ScoreLog:
    """`remarks` tell of all that was passed over, so that nothing is dropped in silence."""

    winners: list[Winner]
    remarks: list[str]


def read_digit_meanings(text: str) -> dict[str, Winner]:
    """A mapping such as `1=B,2=P,3=T`."""
    meanings: dict[str, Winner] = {}
    for pair in words(re.sub(r"\s*[=:]\s*", "=", text)):
        digit, _, name = pair.partition("=")
        if not re.fullmatch("[0-9]", digit) or name.lower() not in _WINNERS or digit in meanings:
            raise InputError(f"--digits cannot use {quoted(pair)}. Give each digit once, as in 1=B,2=P,3=T")
        meanings[digit] = _WINNERS[name.lower()]
    return meanings


def read_score_log(text: str, digits: Mapping[str, Winner], column: str | None = None) -> ScoreLog:
    """Every result in `text`. Anything unknown below the headings is an `InputError` with its line."""
    names = {**_WINNERS, **digits}
    lines = [(number, line) for number, line in enumerate(plain_lines(text), 1) if words(line)]
    count = _count_headings([line for _, line in lines[:-1][:MAX_HEADING_LINES]], names)
    # A first row whose result is spoilt reads like prose, but has its numbers where the next row does.
    while count and _are_rows_alike(lines[count - 1][1], lines[count][1]):
        count -= 1
    headings, body = lines[:count], lines[count:]
    remarks = [f"line {number} is taken as a heading: {quoted(line.strip())}" for number, line in headings]
    if headings and (table := _columns(headings[-1][1], body)):
        name, body = _results_column(table, column, names)
        remarks.append(f"results are taken from the column {quoted(name)}")
    elif column is not None and not (headings and words(headings[-1][1].lower()) == words(column.lower())):
        raise InputError(f"there is no header with a column {quoted(column)}")
    winners: list[Winner] = []
    for number, line in body:
        for word in words(line):
            found = _winners(word, names)
            if found is None:
                raise InputError(f"line {number}: {_explain_unknown(word, names)}")
            winners += found
    return ScoreLog(winners, remarks)


def _winners(word: str, names: Mapping[str, Winner]) -> list[Winner] | None:
    word = word.lower()
    if word in names:
        return [names[word]]
    return [names[sign] for sign in word] if all(sign in names for sign in word) else None


def _explain_unknown(word: str, names: Mapping[str, Winner]) -> str:
    stranger = next(sign for sign in word.lower() if sign not in names)
    if word.isdigit():
        return (
            f"{quoted(word)} has the digit {stranger}, and digits mean different things in different logs. "
            "Say what each one means, as in --digits 1=B,2=P,3=T"
        )
    culprit = f"{quoted(word)} is"
    if len(word) > 1 and _is_mostly_results(word, names):
        place = word.lower().index(stranger)
        culprit = f"{quoted(word[place : place + 1])}, sign {place + 1} of {quoted(word)}, is"
    return f"{culprit} not a result. Write B, P or T; Banker, Player or Tie; or 庄, 闲 or 和"


def _is_mostly_results(word: str, names: Mapping[str, Winner]) -> bool:
    return 2 * sum(sign in names for sign in word.lower()) >= len(word)


def _count_headings(lines: list[str], names: Mapping[str, Winner]) -> int:
    below_header = named_a_result = False
    for count, line in enumerate(lines):
        line = _DATE.sub("date", _LEGEND.sub("", line.lower()))
        found, cells = words(line), {" ".join(words(cell)) for cell in re.split(f"[{_DELIMITERS}]", line)}
        is_header, names_a_result = bool(cells & _HEADERS), any(word in _WINNERS for word in found)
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


def _are_rows_alike(above: str, below: str) -> bool:
    delimiter = max(_DELIMITERS, key=below.count)
    try:
        rows = [_cells(line, delimiter) for line in (above, below)]
    except csv.Error:
        return False
    first, second = ([bool(_NUMBER.fullmatch(cell)) for cell in row] for row in rows)
    return first == second and len(first) > 1 and any(first)


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def _is_heading(found: list[str], names: Mapping[str, Winner]) -> bool:
    """Whether a line's words are prose, as opposed to results with a slip among them."""
    if set(found[0]).issubset(_WINNERS):
        return False
    results = [len(_winners(word, _WINNERS) or ()) for word in found]
    return results.count(0) >= sum(results) and any(_is_prose(word[:40], names) for word in found)


def _is_prose(word: str, names: Mapping[str, Winner]) -> bool:
    misspelt = any(
        sorted(word) == sorted(name) or SequenceMatcher(None, word, name).ratio() >= 0.8 for name in names
    )
    is_long = sum(map(str.isalpha, word)) >= (3 if word.isascii() else 2)
    return word in _HEADERS or (is_long and not misspelt and not _is_mostly_results(word, names))


def _columns(header: str, body: list[Line]) -> list[tuple[str, list[Line]]]:
    """Each column under its name, if the lines are a table with more than one that is filled."""
    delimiter = max(_DELIMITERS, key=header.count)
    try:
        titles, *rows = (_cells(line, delimiter) for line in (header, *(line for _, line in body)))
    except csv.Error:
        return []
    if len(titles) < 2 or any(words(" ".join(row[len(titles) :])) for row in rows):
        return []
    if not any(sum(bool(words(cell)) for cell in row) > 1 for row in rows):
        return []
    numbered = list(zip((number for number, _ in body), rows, strict=True))
    return [
        (title.strip(), [(number, "".join(row[place : place + 1])) for number, row in numbered])
        for place, title in enumerate(titles)
    ]


def _results_column(
    table: list[tuple[str, list[Line]]], wanted: str | None, names: Mapping[str, Winner]
) -> tuple[str, list[Line]]:
    if wanted is None:
        fitting = [(title, cells) for title, cells in table if _holds_results(cells, names)]
    else:
        fitting = [(title, cells) for title, cells in table if title.lower() == wanted.strip().lower()]
    if len(fitting) != 1:
        titles = ", ".join(quoted(title) for title, _ in table[:20])
        raise InputError(
            f"the columns are {titles}. Name the one with the results in --column, "
            "and if they are digits say what they mean, as in --digits 1=B,2=P,3=T"
        )
    title, cells = fitting[0]
    for number, cell in cells:
        if not words(cell):
            raise InputError(f"line {number}: there is no result in the column {quoted(title)}")
    return title, cells


def _holds_results(cells: list[Line], names: Mapping[str, Winner]) -> bool:
    return 2 * sum(cell.strip().lower() in names for _, cell in cells) > len(cells)
