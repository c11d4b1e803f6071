"""Histories and standings as CSV. Amounts are chips, and times are UTC."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from fastapi import Response

from baccarat.protocol.api import HistoryLine, RankedStanding, RoundRecord
from baccarat.protocol.tournaments import TournamentStanding

# Without the byte order mark, Excel would not read names as UTF-8.
_COLUMNS = codecs.BOM_UTF8 + (
    b"Time (UTC),Name,Table,Shoe,Round,Player cards,Banker cards,Winner,Bets,"
    b"Stake,Returned,Commission,Net,Balance after,Replay"
)
ROUNDS_HEADING = _COLUMNS + b"\r\n"
HISTORY_HEADING = _COLUMNS + b",Entry,Chips issued,In play\r\n"

# With these options, /openapi.json says that a route answers with a spreadsheet.
ROUTE: dict[str, Any] = {"response_class": Response, "responses": {200: {"content": {"text/csv": {}}}}}

# A spreadsheet would take these for a truth value or a date, though they start with a letter.
_NOT_TEXT = re.compile(r"true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d.*", re.I)


@dataclass(frozen=True, slots=True)
class Sheet:
    """A sheet is one player's export. `keys` maps private tables to the keys that the player gave."""

    name: str
    base_url: str
    keys: Mapping[str, str]

    def rounds(self, records: Iterable[RoundRecord]) -> bytes:
        return written(map(self._round, records))

    def history(self, lines: Iterable[HistoryLine]) -> bytes:
        return written(map(self._line, lines))

    def _line(self, line: HistoryLine) -> list[object]:
        if line.round is not None:
            return [*self._round(line.round), line.kind, "", chips(line.in_play)]
        like_a_round = [_time(line.at), as_text(self.name), *[""] * 11, chips(line.balance_after), ""]
        return [*like_a_round, line.kind, chips(line.change), chips(line.in_play)]

    def _round(self, record: RoundRecord) -> list[object]:
        own = record.you
        assert own is not None
        key = self.keys.get(record.table)
        return [
            _time(record.settled_at),
            as_text(self.name),
            as_text(record.table_name),
            record.shoe_number,
            record.number,
            " ".join(record.player),
            " ".join(record.banker),
            record.winner,
            " + ".join(f"{bet.spot} {chips(bet.stake)}" for bet in record.bets),
            *map(chips, (own.stake, own.returned, own.commission, own.net, own.balance_after)),
            f"{self.base_url}/rounds/{record.id}" + (f"?key={key}" if key else ""),
        ]


def saved_as(name: str) -> dict[str, str]:
    """Return the headers that make a browser save a spreadsheet."""
    disposition = f'attachment; filename="baccarat-{name}.csv"'
    return {"content-type": "text/csv; charset=utf-8", "content-disposition": disposition}


def evening(standings: Iterable[RankedStanding]) -> bytes:
    rows: Iterable[list[object]] = (
        [one.rank, as_text(one.player.name), f"#{one.player.tag}", chips(one.net), one.rounds]
        for one in standings
    )
    return codecs.BOM_UTF8 + b"Rank,Name,Tag,Net,Rounds\r\n" + written(rows)


def tournament_standings(standings: Iterable[TournamentStanding]) -> bytes:
    rows: Iterable[list[object]] = (
        [
            one.rank,
            as_text(one.player.name),
            f"#{one.player.tag}",
            one.stage,
            as_text(one.table) if one.table else "",
            chips(one.chips),
            "yes" if one.out else "no",
        ]
        for one in standings
    )
    return codecs.BOM_UTF8 + b"Rank,Name,Tag,Stage,Table,Chips,Out\r\n" + written(rows)


def written(rows: Iterable[list[object]]) -> bytes:
    out = io.StringIO()
    # Text is quoted, so that a spreadsheet which splits on semicolons cannot start a cell inside a name.
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return out.getvalue().encode()


def _time(at: int) -> str:
    return datetime.fromtimestamp(at // 1000, UTC).strftime("%Y-%m-%d %H:%M:%S")


def as_text(typed: str) -> str:
    """A leading apostrophe stops a formula from running, and a number from being reformatted."""
    return typed if typed[:1].isalpha() and not _NOT_TEXT.fullmatch(typed) else f"'{typed}"


def chips(amount: int) -> Decimal:
    return Decimal(amount).scaleb(-2)
