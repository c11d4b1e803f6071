"""Finding a player by part of a name, a tag, or both, however the host's keyboard writes them."""

import unicodedata
from collections.abc import Callable

_APOSTROPHES = str.maketrans("\u2018\u2019\u02bc`", "''''")


def matcher(search: str) -> Callable[[str, str], bool]:
    """Return a test of a player's id and name."""
    wanted = _folded(search)
    name_part, _, tag = (part.strip() for part in wanted.rpartition("#"))

    def matches(player_id: str, name: str) -> bool:
        plain = _folded(name)
        return wanted in plain or (player_id.startswith(tag) and name_part in plain)

    return matches


def _folded(text: str) -> str:
    """Remove what keyboards differ in: case, accents, width, spacing and the style of apostrophe."""
    if not text.isascii():
        # Upper case comes first because it makes one letter of the dotted and the dotless i.
        letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).upper().casefold())
        text = "".join(
            letter
            for letter in letters
            if not unicodedata.combining(letter) and unicodedata.category(letter) != "Cf"
        )
    return " ".join(text.lower().translate(_APOSTROPHES).split())
