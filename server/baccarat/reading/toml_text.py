"""Reads TOML, after checking limits that keep `tomllib` from using too much memory."""

import re
import tomllib
from typing import Any

from baccarat.errors import InputError

# The parser's memory grows with the square of a key's parts, and by a kilobyte for each section or part.
MAX_KEY_PARTS = 8
MAX_MARKS = 120_000
MAX_WORD_CHARACTERS = 500

_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]+|\\.|"(?!""))*"{0,5}|"(?:[^"\\\n]+|\\.)*"?'
    r"|'''(?:[^']+|'(?!''))*'{0,5}|'[^'\n]*'?|#[^\n]*",
    re.DOTALL,
)
_EXCESSES = {
    rf"(?:\.[\w \t-]*){{{MAX_KEY_PARTS}}}": f"a key has more than the limit of {MAX_KEY_PARTS} parts",
    rf"\b\w{{{MAX_WORD_CHARACTERS + 1}}}": (
        f"a number or a key is longer than the limit of {MAX_WORD_CHARACTERS} characters"
    ),
}


def read_toml(text: str) -> dict[str, Any]:
    bare = _STRING_OR_COMMENT.sub(lambda found: " " + "\n" * found[0].count("\n"), text)
    for pattern, complaint in _EXCESSES.items():
        if excess := re.search(pattern, bare):
            line = bare.count("\n", 0, excess.start()) + 1
            raise InputError(f"line {line}: {complaint}")
    if sum(map(bare.count, ".[{=,")) > MAX_MARKS:
        raise InputError(
            f"the file has more than the limit of {MAX_MARKS:,} keys, list items, dots and brackets"
        )
    return tomllib.loads(text)
