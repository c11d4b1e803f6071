"""A player's rounds as CSV. Amounts are chips, and times are UTC."""

import codecs
import csv
import io
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from decimal import Decimal

from baccarat.protocol.api import RoundRecord

# Without the byte order mark, Excel would not read names as UTF-8.
HEADING = codecs.BOM_UTF8 + (
    b"Time (UTC),Name,Table,Shoe,Round,Player cards,Banker cards,Winner,Bets,"
    b"Stake,Returned,Commission,Net,Balance after,Replay\r\n"
)

# What a spreadsheet would take for a truth value or a date, though it starts with a letter.
_NOT_TEXT = re.compile(r"true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d.*", re.I)


def rows(name: str, rounds: Iterable[RoundRecord], base_url: str) -> bytes:
    out = io.StringIO()
    # Quoted, so that a spreadsheet which splits on semicolons cannot start a new cell inside a name.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    for record in rounds:
        own = record.you
        assert own is not None
        writer.writerow(
            [
                datetime.fromtimestamp(record.settled_at // 1000, UTC).strftime("%Y-%m-%d %H:%M:%S"),
                _as_text(name),
                _as_text(record.table_name),
                record.shoe_number,
                record.number,
                " ".join(record.player),
                " ".join(record.banker),
                record.winner,
                " + ".join(f"{bet.spot} {_chips(bet.stake)}" for bet in record.bets),
                *map(_chips, (own.stake, own.returned, own.commission, own.net, own.balance_after)),
                f"{base_url}/rounds/{record.id}",
            ]
        )
    return out.getvalue().encode()


def _as_text(typed: str) -> str:
    """A leading apostrophe stops a formula from running, and a number from being reformatted."""
    return typed if typed[:1].isalpha() and not _NOT_TEXT.fullmatch(typed) else f"'{typed}"


def _chips(amount: int) -> Decimal:
    return Decimal(amount).scaleb(-2)
