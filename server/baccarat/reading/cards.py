"""Cards as people write them: `Kh`, `K♥`, `10s`, `0` or a bare `K`."""

import re

from baccarat.errors import InputError
from baccarat.reading.text import plain_lines, quoted, words
from baccarat.rules.cards import Card

_CARD = re.compile(r"(10|[0A2-9TJQK])([CDHS]?)")
_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤❤", "CDHSCDHSH")


def read_cards(text: str) -> list[Card]:
    """Every card in `text`, in order. Anything else is an `InputError` that names it and its line."""
    cards = []
    for number, line in enumerate(plain_lines(text), 1):
        for word in words(line):
            match = _CARD.fullmatch(word.upper().translate(_SUIT_SIGNS))
            if match is None:
                raise InputError(
                    f"line {number}: {quoted(word)} is not a card. Write a rank (A, 2 to 9, 10, T or 0, "
                    "J, Q, K) with or without a suit (C, D, H, S or its sign), such as K, 10h or A♠"
                )
            rank, suit = match.groups()
            cards.append(Card("T" if rank in ("10", "0") else rank, suit))
    return cards
