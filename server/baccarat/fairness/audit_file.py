"""Reads an audit file's JSON and checks its format. The `verifier` module judges what it says."""

import json
import re
from dataclasses import dataclass
from itertools import count
from typing import Any, NoReturn

from baccarat.errors import InputError
from baccarat.fairness.signing import LATEST_FORMAT, SEALED_FORMAT
from baccarat.reading.files import MIB, check_size
from baccarat.reading.json_text import measure_text, unique_keys
from baccarat.reading.text import decode, quoted

MAX_AUDIT_BYTES = 256 * MIB
# A file of the largest size has fewer bets than this. Empty lists cost twenty times their bytes in memory.
MAX_CONTAINERS = 5_000_000
# A bet has five values in 70 bytes or more, so a file of the largest size has fewer than this.
MAX_VALUES = 20_000_000
# The format has no floats. Up to this many are kept, so that the verdict can say where they are.
MAX_FLOATS = 100_000

_UNFINISHED_VALUE = re.compile(r"[\w.+\\-]{0,12}\s*")


@dataclass(frozen=True, slots=True)
class Float:
    """A number with a point or an exponent, as it was written. The format allows no such number."""

    text: str


def read_json(data: bytes) -> object:
    """Parse a file within the limits, or raise an `InputError` that names the cause."""
    check_size(len(data), MAX_AUDIT_BYTES)
    text = decode(data)
    if not text or text.isspace():
        raise InputError("the file is empty")
    _check_structure(text)
    floats = count(1)

    def keep_float(written: str) -> Float:
        if next(floats) > MAX_FLOATS:
            raise InputError(
                f"the file has more than the limit of {MAX_FLOATS:,} numbers with a point or an exponent. "
                "An audit file has only whole numbers"
            )
        return Float(written)

    try:
        return json.loads(text, object_pairs_hook=unique_keys, parse_float=keep_float, parse_constant=_refuse)
    except json.JSONDecodeError as error:
        raise InputError(_explain(error)) from error
    except InputError:
        raise
    except ValueError as error:
        raise InputError("the file has a number with thousands of digits") from error


def _check_structure(text: str) -> None:
    """Check the file against the limits before the parser spends time or memory on it."""
    for shape in measure_text(text):
        if shape.containers > MAX_CONTAINERS:
            raise InputError(f"the file has more than the limit of {MAX_CONTAINERS:,} lists and objects")
        if shape.values > MAX_VALUES:
            raise InputError(f"the file has more than the limit of {MAX_VALUES:,} values")


def _refuse(constant: str) -> NoReturn:
    raise InputError(f"the file is not JSON: it holds {constant}")


def _explain(error: json.JSONDecodeError) -> str:
    start, place = error.doc[:1000].lstrip(), f"line {error.lineno}, column {error.colno}"
    if start.startswith("<"):
        return "the file is a web page, not JSON. Save the audit file that the shoe's page links to"
    if error.msg == "Extra data" and start.startswith("{"):
        return f"the file goes on after its JSON ends, at {place}. An audit file holds one shoe"
    ran_out = error.msg.startswith("Unterminated") or _UNFINISHED_VALUE.fullmatch(error.doc, error.pos)
    if ran_out and start.startswith("{"):
        return f"the file is cut short: its JSON stops at {place}"
    return f"the file is not JSON: {error.msg.removesuffix(' at').lower()} at {place}"


def as_audit(audit: object) -> dict[str, Any]:
    """Return parsed JSON if it has a known format, or raise an `InputError` that says what it is."""
    name = audit.get("format") if isinstance(audit, dict) else None
    if isinstance(audit, dict) and name in (SEALED_FORMAT, LATEST_FORMAT):
        return audit
    if not isinstance(name, str):
        raise InputError(
            f"the file is JSON, but not an audit file: it has no format such as {SEALED_FORMAT!r}"
        )
    if re.fullmatch(r"baccarat-audit/[1-9][0-9]*", name):
        raise InputError(f"the format {quoted(name)} is newer than {LATEST_FORMAT!r}: upgrade baccarat-table")
    known = f"{SEALED_FORMAT!r} or {LATEST_FORMAT!r}"
    raise InputError(f"the file is not an audit file: its format is {quoted(name)}, not {known}")
