"""Names, chat lines and table codes as players type them, in any script."""

import re
import unicodedata

from baccarat.errors import Refused

MAX_NAME_CHARACTERS = 40
MAX_MARKS_IN_A_ROW = 8

# These would reorder the text around them, on every screen that showed it.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
BLANK_LETTERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")
_LOOKALIKES = str.maketrans("0оοօ5ѕтτһнηе3аα1іι", "oooosstthhheeaaiii")
_CAPITAL_LOOKALIKES = str.maketrans("АВЕКМНРСТУХΑΒΕΖΗΚΜΝΡΤΥΧ", "ABEKMHPCTYXABEZHKMNPTYX")
_THE_HOST = {"host", "thehost", "admin"}
_THE_HOST_IN_CHINESE = re.compile("主持人|房主|管理[员員]")
_NAMESAKE_TAG = re.compile(r"#\s*[0-9a-f]{4}\b")


def clean_text(typed: str, what: str, code: str, status: int = 400) -> str:
    """One visible line, with its spaces tidied."""
    text = " ".join(unicodedata.normalize("NFC", typed).split())
    marks = 0
    for character in text:
        category = unicodedata.category(character)
        marks = marks + 1 if category.startswith("M") else 0
        if category in ("Cc", "Cs") or character in _DIRECTION_CONTROLS:
            raise Refused(code, f"A {what} cannot hold the control character U+{ord(character):04X}.", status)
        if marks > MAX_MARKS_IN_A_ROW:
            raise Refused(
                code, f"A {what} cannot pile more than {MAX_MARKS_IN_A_ROW} accents on a letter.", status
            )
    if is_blank(text):
        raise Refused(code, f"A {what} needs at least one visible character.", status)
    return text


def is_blank(text: str) -> bool:
    return not any(_is_visible(character) for character in text)


def clean_label(typed: str) -> str:
    """The name of a player or of a bot's token."""
    name = clean_text(typed, "name", "invalid_name")
    if len(name) > MAX_NAME_CHARACTERS:
        raise Refused("invalid_name", f"A name has at most {MAX_NAME_CHARACTERS} characters.")
    return name


def clean_name(typed: str) -> str:
    """A player's name, which others see."""
    name = clean_label(typed)
    plain = "".join(
        character
        for character in unicodedata.normalize("NFKD", name).casefold()
        if character == " " or _is_visible(character)
    )
    if _NAMESAKE_TAG.search(plain):
        raise Refused("invalid_name", "A name cannot hold a tag like #1F2C: those tell namesakes apart.")
    if _passes_for_the_host(plain):
        raise Refused("reserved_name", "That name would look like the host's. Choose another.")
    return name


def clean_code(typed: str) -> str:
    """A table's code in Latin capitals and digits, without whatever was typed between them."""
    capitals = unicodedata.normalize("NFKC", typed).upper().translate(_CAPITAL_LOOKALIKES)
    # A Japanese input method types the hyphen as a mark that Unicode counts as a letter.
    return re.sub(r"[\W_ー]", "", capitals)


def _passes_for_the_host(plain: str) -> bool:
    # A digit may stand for a letter, as in "H0st", or end a word, as in "Host1".
    words = re.findall(r"[^\W_]+", plain)
    readings = [*words, *re.findall(r"[^\W\d_]+", plain), "".join(words)]
    return bool(_THE_HOST_IN_CHINESE.search(readings[-1])) or any(
        reading.translate(_LOOKALIKES) in _THE_HOST for reading in readings
    )


def _is_visible(character: str) -> bool:
    category = unicodedata.category(character)
    # Emoji newer than this Python's tables count as unassigned.
    return (category[0] in "LNPS" or category == "Cn") and character not in BLANK_LETTERS
