"""How results and the titles of their columns are spelt."""

import re
from collections.abc import Mapping

from baccarat.errors import InputError
from baccarat.reading.text import plain, quoted, words
from baccarat.rules.drawing import Winner

Names = Mapping[str, Winner]

_SPELLINGS: dict[Winner, str] = {
    "banker": "b banker banco bank 庄 莊 庄家 莊家",
    "player": "p player punto 闲 閒 閑 闲家 閒家 閑家",
    "tie": "t tie 和 和局",
}
WINNERS = {name: winner for winner, names in _SPELLINGS.items() for name in names.split()}
RESULT_TITLES = {"result", "results", "winner", "won by", "outcome", "output", "history", "b/p/t", "p/b/t"}
RESULT_TITLES |= {"结果", "結果", "胜方", "勝方"}


def folded(cell: str) -> str:
    """Return a cell or a title, in the form in which it is compared."""
    return " ".join(plain(cell).lower().split())


def read_digit_meanings(text: str) -> dict[str, Winner]:
    """Parse a mapping such as `1=B,2=P,3=T`."""
    meanings: dict[str, Winner] = {}
    for pair in words(re.sub(" ?[=:] ?", "=", " ".join(plain(text).split()))):
        digit, _, name = pair.partition("=")
        if not re.fullmatch("[0-9]", digit) or name.lower() not in WINNERS or digit in meanings:
            raise InputError(f"--digits cannot use {quoted(pair)}. Give each digit once, as in 1=B,2=P,3=T")
        meanings[digit] = WINNERS[name.lower()]
    return meanings


def winners_in(word: str, names: Names) -> list[Winner] | None:
    """Return the results that a word spells, or None if it is anything else."""
    word = word.lower()
    if word in names:
        return [names[word]]
    return [names[sign] for sign in word] if all(sign in names for sign in word) else None


def read_results(place: str, text: str, names: Names) -> list[Winner]:
    """Return the results in one line or cell. Anything else is an `InputError` that starts with `place`."""
    winners: list[Winner] = []
    for word in words(plain(text)):
        found = winners_in(word, names)
        if found is None:
            raise InputError(f"{place}: {_explain_unknown(word, names)}")
        winners += found
    return winners


def is_mostly_results(word: str, names: Names) -> bool:
    return 2 * sum(sign in names for sign in word.lower()) >= len(word)


def _explain_unknown(word: str, names: Names) -> str:
    unknown = next(sign for sign in word.lower() if sign not in names)
    if word.isdigit():
        return (
            f"{quoted(word)} has the digit {unknown}, and digits mean different things in different logs. "
            "Say what each one means, as in --digits 1=B,2=P,3=T"
        )
    subject = f"{quoted(word)} is"
    if len(word) > 1 and is_mostly_results(word, names):
        place = word.lower().index(unknown)
        subject = f"{quoted(word[place : place + 1])}, sign {place + 1} of {quoted(word)}, is"
    return f"{subject} not a result. Write B, P or T; Banker, Player or Tie; or 庄, 闲 or 和"
