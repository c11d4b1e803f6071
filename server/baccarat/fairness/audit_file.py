"""Reads an audit file as far as its format. Whether it tells the truth is for `verifier` to say."""

import json
import re
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NoReturn

from baccarat.errors import InputError
from baccarat.fairness.signing import FORMAT
from baccarat.reading.files import MIB, check_size
from baccarat.reading.text import decode, quoted

MAX_AUDIT_BYTES = 256 * MIB
MAX_NESTING = 32
# More than a file of the largest size has bets. Empty lists cost twenty times their bytes in memory.
MAX_CONTAINERS = 5_000_000

_ESCAPES = (b"\\\\", b'\\"')
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_DEPTH_STEP = dict(zip(b"[{]}", (1, 1, -1, -1), strict=True))
_UNFINISHED_VALUE = re.compile(r"[\w.+\\-]{0,12}\s*")


@dataclass(frozen=True, slots=True)
class Float:
    """A number with a point or an exponent, as it was written. The format has none."""

    text: str


def read_audit(data: bytes) -> dict[str, Any]:
    """The file's object, or an `InputError` with the reason that it is no audit file of this format."""
    check_size(len(data), MAX_AUDIT_BYTES)
    text = decode(data)
    if not text or text.isspace():
        raise InputError("the file is empty")
    _check_structure(text)
    try:
        audit = json.loads(text, object_pairs_hook=_unique, parse_float=Float, parse_constant=_refuse)
    except json.JSONDecodeError as error:
        raise InputError(_explain(error)) from error
    except InputError:
        raise
    except ValueError as error:
        raise InputError("the file has a number with thousands of digits") from error
    _check_format(audit)
    return dict(audit)


def _check_structure(text: str) -> None:
    """Hold the file to the limits before the parser spends time or memory on it."""
    marks = text.encode()
    for escape in _ESCAPES:
        marks = marks.replace(escape, b"")
    # Dropping two quotes in a row leaves every bracket on its own side of a string's edge.
    marks = marks.translate(None, _NOT_STRUCTURE).replace(b'""', b"")
    brackets = re.sub(rb'"[^"]*"?', b"", marks)
    depths = accumulate(map(_DEPTH_STEP.__getitem__, brackets[: 2 * MAX_CONTAINERS]))
    if any(map(MAX_NESTING.__lt__, depths)):
        raise InputError(f"the file is nested deeper than the limit of {MAX_NESTING} levels")
    if len(brackets) > 2 * MAX_CONTAINERS:
        raise InputError(f"the file has more than the limit of {MAX_CONTAINERS:,} lists and objects")


def _unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise InputError(f"the key {quoted(key)} is repeated in one object, so it has no one meaning")
            seen.add(key)
    return fields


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


def _check_format(audit: object) -> None:
    name = audit.get("format") if isinstance(audit, dict) else None
    if name == FORMAT:
        return
    if not isinstance(name, str):
        raise InputError(f"the file is JSON, but not an audit file: it has no format {FORMAT!r}")
    if re.fullmatch(r"baccarat-audit/[1-9][0-9]*", name):
        raise InputError(f"the format {quoted(name)} is newer than {FORMAT!r}: upgrade baccarat-table")
    raise InputError(f"the file is not an audit file: its format is {quoted(name)}, not {FORMAT!r}")
