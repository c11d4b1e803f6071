"""Takes values out of a file that is not trusted, and records each that is not what it should be."""

import json
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, get_args

from baccarat.fairness.audit_file import Float
from baccarat.fairness.verdict import Check, Finding, Outcome

MAX_PROBLEMS = 100
MAX_INTEGER = 2**53 - 1

_MISSING = object()


@dataclass(frozen=True, slots=True)
class Form:
    wanted: str
    fits: Callable[[Any], object]


def whole(lowest: int, highest: int = MAX_INTEGER) -> Form:
    # Python counts True as 1, so the type is compared exactly.
    return Form(
        f"a whole number from {lowest} to {'2^53 - 1' if highest == MAX_INTEGER else highest}",
        lambda value: type(value) is int and lowest <= value <= highest,
    )


def hexadecimal(length: int) -> Form:
    pattern = re.compile(f"[0-9a-f]{{{length}}}")
    return Form(
        f"{length} lowercase hex characters", lambda value: type(value) is str and pattern.fullmatch(value)
    )


def one_of(names: Collection[str]) -> Form:
    return Form(f"one of {', '.join(names)}", lambda value: type(value) is str and value in names)


TEXT = Form("text that is not empty", lambda value: type(value) is str and value)
LIST = Form("a list", lambda value: type(value) is list)
OBJECT = Form("an object", lambda value: type(value) is dict)
HASH = hexadecimal(64)


def shown(value: object) -> str:
    """Return a value from the file, short and safe enough for a terminal."""
    if isinstance(value, Float):
        text = value.text
    elif isinstance(value, dict):
        text = "an object"
    elif isinstance(value, list):
        text = f"[{', '.join(map(shown, value[:12]))}{', ...' * (len(value) > 12)}]"
    else:
        text = json.dumps(value)
    return text if len(text) <= 140 else text[:140] + "..."


@dataclass(slots=True)
class Record:
    """The findings so far. Problems beyond `MAX_PROBLEMS` are only counted."""

    problems: list[Finding] = field(default_factory=list)
    notes: list[Finding] = field(default_factory=list)
    unlisted: int = 0
    checks: dict[Check, Outcome] = field(default_factory=lambda: dict.fromkeys(get_args(Check), "passed"))

    def skip(self, *checks: Check) -> None:
        for check in checks:
            if self.checks[check] == "passed":
                self.checks[check] = "skipped"


@dataclass(slots=True)
class Fields:
    """One object of the file. `path` leads a field's name in messages, as in `bets[2].`."""

    values: Mapping[str, Any]
    record: Record
    round: int | None = None
    path: str = ""

    def fail(self, check: Check, name: str, complaint: str) -> None:
        record = self.record
        # Each check's first problem is always listed, so that no kind of fault hides behind another.
        if len(record.problems) < MAX_PROBLEMS or record.checks[check] != "failed":
            record.problems.append(Finding(self.round, name, f"{self.path}{name}: {complaint}"))
        else:
            record.unlisted += 1
        record.checks[check] = "failed"

    def note(self, name: str, message: str) -> None:
        self.record.notes.append(Finding(self.round, name, message))

    def take(self, name: str, form: Form, check: Check = "form") -> Any:
        """Return the field's value, or None after recording that it has the wrong form."""
        value = self.values.get(name, _MISSING)
        if form.fits(value):
            return value
        self._differs(check, name, form.wanted)
        return None

    def expect(self, name: str, expected: object, check: Check, reason: str = "") -> bool:
        value = self.values.get(name, _MISSING)
        if type(value) is type(expected) and value == expected:
            return True
        self._differs(check, name, f"{shown(expected)}{reason}")
        return False

    def check_unknown(self, known: frozenset[str]) -> None:
        """Unknown fields are ignored, but they too may hold only numbers that every language reads alike."""
        if known.issuperset(self.values):
            return
        for name, value in self.values.items():
            if name not in known and not _has_only_integers(value):
                wanted = "free of floats, and of integers beyond 2^53 - 1"
                self.fail(
                    "form", shown(name).strip('"'), f"the file says {shown(value)}; it should be {wanted}"
                )

    def _differs(self, check: Check, name: str, wanted: str) -> None:
        said = f"the file says {shown(self.values[name])}" if name in self.values else "it is missing"
        self.fail(check, name, f"{said}; it should be {wanted}")


def ascending_hashes(fields: Fields, name: str) -> list[str] | None:
    hashes: list[str] | None = fields.take(name, LIST, "seeds")
    for value in hashes or ():
        if not HASH.fits(value):
            fields.fail("seeds", name, f"the file lists {shown(value)}; each should be {HASH.wanted}")
            return None
    for before, value in pairwise(hashes or ()):
        if before >= value:
            fault = "listed twice" if before == value else "out of order"
            fields.fail("seeds", name, f"{shown(value)} is {fault}; the list should be strictly ascending")
    return hashes


def _has_only_integers(value: object) -> bool:
    if isinstance(value, dict):
        return all(map(_has_only_integers, value.values()))
    if isinstance(value, list):
        return all(map(_has_only_integers, value))
    return abs(value) <= MAX_INTEGER if isinstance(value, int) else not isinstance(value, Float)
