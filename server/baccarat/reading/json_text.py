"""Measures JSON before it is parsed, and refuses a repeated key."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from baccarat.errors import InputError
from baccarat.reading.text import quoted

PIECE_BYTES = 2**16
MAX_NESTING = 32

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{},'))
_DEPTH_STEP = dict(zip(b"[{]}", (1, 1, -1, -1), strict=True))


class Shape(NamedTuple):
    """`containers` are lists and objects. `values` are one more than the commas outside strings."""

    nesting: int
    containers: int
    values: int


def measure(pieces: Iterable[bytes]) -> Iterator[Shape]:
    """Yield the shape so far after each piece of JSON, so that a caller can refuse it before it is parsed."""
    depth = nesting = containers = commas = in_string = 0
    backslash = b""
    for piece in pieces:
        marks = (backslash + piece).replace(b"\\\\", b"")
        backslash = b"\\" * marks.endswith(b"\\")
        # Two quotes in a row can be dropped without changing which brackets and commas are inside strings.
        parts = marks.replace(b'\\"', b"").translate(None, _NOT_STRUCTURE).replace(b'""', b"").split(b'"')
        marks = b"".join(parts[in_string::2])
        in_string = (in_string + len(parts) - 1) % 2
        depths = list(accumulate(map(_DEPTH_STEP.__getitem__, marks.replace(b",", b"")), initial=depth))
        depth, nesting = depths[-1], max(nesting, max(depths))
        containers += marks.count(b"[") + marks.count(b"{")
        commas += marks.count(b",")
        yield Shape(nesting, containers, commas + 1)


def measure_text(text: str) -> Iterator[Shape]:
    """Measure a whole file, and refuse it if it is nested too deep."""
    pieces = (text[start : start + PIECE_BYTES].encode() for start in range(0, len(text), PIECE_BYTES))
    for shape in measure(pieces):
        if shape.nesting > MAX_NESTING:
            raise InputError(f"the file is nested deeper than the limit of {MAX_NESTING} levels")
        yield shape


def unique_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Build an object as the parser's `object_pairs_hook`, and refuse a repeated key."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise InputError(f"the key {quoted(key)} is repeated in one object, so it has no one meaning")
            seen.add(key)
    return fields
