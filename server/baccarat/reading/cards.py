"""Cards as people write them: `Kh`, `K♥`, `10s`, `0` or a bare `K`."""

from baccarat.errors import InputError
from baccarat.reading.text import lines_of, plain, quoted, words
from baccarat.rules.cards import RANKS, SUITS, Card

_RANKS = {**{rank: rank for rank in RANKS}, "10": "T", "0": "T"}
_CARDS = {written + suit: Card(rank, suit) for written, rank in _RANKS.items() for suit in ("", *SUITS)}
_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤❤", "CDHSCDHSH")


def read_cards(text: str) -> list[Card]:
    """Return every card in `text`, in order. Anything else is an `InputError` that names it and its line."""
    cards = []
    for number, line in enumerate(lines_of(plain(text)), 1):
        for word in words(line):
            card = _CARDS.get(word.upper().translate(_SUIT_SIGNS))
            if card is None:
                raise InputError(
                    f"line {number}: {quoted(word)} is not a card. Write a rank (A, 2 to 9, 10, T or 0, "
                    "J, Q, K) with or without a suit (C, D, H, S or its sign), such as K, 10h or A♠"
                )
            cards.append(card)
    return cards
