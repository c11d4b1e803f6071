"""The ids and codes that people read off a screen and type."""

import hmac
import itertools
import re
import unicodedata
from collections.abc import Callable

from baccarat.errors import Refused

# No two of these letters are mistaken for each other across a room. Ten of them give 49 bits.
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
CODE_LENGTH = 10
PAIRING_CODE_LENGTH = 8


def table_code(choose: Callable[[str], str]) -> str:
    """Make a private table's key. `choose` picks one letter at random."""
    return "".join(choose(CODE_LETTERS) for _ in range(CODE_LENGTH))


def opens(code: str | None, key: str | None) -> bool:
    """Say whether `key` opens a table or a tournament. One with no `code` is open to all."""
    return code is None or hmac.compare_digest(code.encode(), (key or "").encode(errors="replace"))


def table_id(name: str, taken: set[str]) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower().replace("'", "")
    stem = "-".join(re.findall("[a-z0-9]+", plain))[:30].rstrip("-") or "table"
    numbered = (f"{stem}-{number}" for number in itertools.count(2))
    return next(table for table in itertools.chain([stem], numbered) if table not in taken)


def pairing_code(digest: bytes) -> str:
    return "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in digest[:PAIRING_CODE_LENGTH])


def clean_pairing_code(typed: str) -> str:
    code = re.sub(r"[\W_\u30fc]", "", unicodedata.normalize("NFKC", typed)).upper()
    if len(code) != PAIRING_CODE_LENGTH or not set(code) <= set(CODE_LETTERS):
        advice = f"Type the {PAIRING_CODE_LENGTH} letters and digits that the screen shows."
        raise Refused("invalid_screen_code", advice, 422)
    return code


def masked(code: str | None, text: bytes) -> bytes:
    """Put stars over the code, in any case and through spaces or dashes. The length stays, as frames need."""
    if code is None:
        return text
    typed = "[ -]?".join(map(re.escape, code)).encode()
    return re.sub(typed, lambda found: b"*" * len(found[0]), text, flags=re.IGNORECASE)
