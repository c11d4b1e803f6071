"""Finding a host's blocked words, and links, in a name or a line of chat.

Look-alike letters come from Unicode's table of confusables. The two libraries take a while to load, so
each is imported only on a server that uses its filter.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache

from baccarat.errors import Refused
from baccarat.game.user_text import BLANK_LETTERS

_ACCENTS = re.compile("[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe00-\ufe0f\ufe20-\ufe2f]")
# People write these signs for letters, though Unicode does not count them as look-alikes.
_SIGNS = {"3": "e", "4": "a", "5": "s", "7": "t", "@": "a", "$": "s", "!": "i"}
_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR")


@dataclass(slots=True, eq=False)
class _Node:
    """A node stands for the first letters of some blocked words.

    `ends` is empty unless a word ends here. It then says whether that word had `*` before it, and after it.
    """

    following: dict[str, "_Node"] = field(default_factory=dict)
    ends: set[tuple[bool, bool]] = field(default_factory=set)


def check_name(name: str, words: Sequence[str]) -> None:
    if has_blocked_word(name, words):
        raise Refused("blocked_word", "The host does not allow a word in that name. Choose another.")


def check_line(text: str, words: Sequence[str], links: bool) -> None:
    if has_blocked_word(text, words):
        raise Refused("blocked_word", "The host does not allow a word in that line.")
    if not links and has_link(text):
        raise Refused("no_links", "The host does not allow links in chat.")


def has_blocked_word(typed: str, words: Sequence[str]) -> bool:
    """A word counts only as a whole word, so that "class" does not hold "ass", unless a `*` says more."""
    if not words:
        return False
    root, text = _tree(tuple(words)), _bare(typed)
    breaks = [True, *map(_is_break, text, text[1:]), True]
    # A try is a node, whether it began at a word's start, and whether it is more than signs read as letters.
    tries: set[tuple[_Node, bool, bool]] = set()
    for index, character in enumerate(text):
        matched = {
            (after, at_start, spelt or character.isalpha() or reading == character)
            for node, at_start, spelt in (*tries, (root, breaks[index], False))
            for reading in _readings(character)
            if (after := node.following.get(reading))
        }
        if any(
            spelt and (at_start or any_start) and (breaks[index + 1] or any_end)
            for node, at_start, spelt in matched
            for any_start, any_end in node.ends
        ):
            return True
        tries = matched if _in_word(character) else matched | tries
    return False


def has_link(typed: str) -> bool:
    text = _bare(typed).replace("。", ".")
    return _link_finder()("".join(" " if _is_unspaced(character) else character for character in text))


@cache
def _link_finder() -> Callable[[str], bool]:
    from linkify_it import LinkifyIt
    from linkify_it.tlds import TLDS

    finder: Callable[[str], bool] = LinkifyIt().tlds(TLDS, True).test
    return finder


@lru_cache(2)
def _tree(words: tuple[str, ...]) -> _Node:
    root = _Node()
    for word in words:
        bare, node = _bare(word.casefold()).strip(), root
        # A word with no letter, such as an emoji, is looked for as it is.
        for letter in "".join(filter(_in_word, bare)) or bare.strip("*"):
            node = node.following.setdefault(letter, _Node())
        node.ends.add((bare.startswith("*"), bare.endswith("*")))
    return root


@lru_cache(4096)
def _readings(character: str) -> frozenset[str]:
    """Return each small letter that `character` may be taken for."""
    from confusable_homoglyphs.confusables import confusables_data

    forms = {character} if character.isascii() else {character, character.lower(), character.upper()}
    # The table leads from a character to its usual form, and from that to the others like it.
    for _ in range(2):
        forms |= {like["c"] for form in forms for like in confusables_data.get(form, ())}
    folded = {_bare(form.casefold()) for form in (*forms, _SIGNS.get(character, ""))}
    return frozenset(form for form in folded if len(form) == 1)


def _bare(text: str) -> str:
    """Return `text` without accents, invisible characters and styled letters."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.replace("ß", "ss")))
    visible = "".join(character for character in plain if unicodedata.category(character) != "Cf")
    return unicodedata.normalize("NFC", visible)


def _in_word(character: str) -> bool:
    return unicodedata.category(character)[0] in "LNM" and character not in BLANK_LETTERS


def _is_break(before: str, after: str) -> bool:
    """Say whether one word may end, and another begin, between two characters."""
    return (
        not (_in_word(before) and _in_word(after))
        or (before.islower() and after.isupper())
        or before.isdigit() != after.isdigit()
        or _is_unspaced(before)
        or _is_unspaced(after)
    )


def _is_unspaced(character: str) -> bool:
    return unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS)
