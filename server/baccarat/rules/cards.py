"""Cards and what they count."""

from collections.abc import Iterable
from dataclasses import dataclass

RANKS = "A23456789TJQK"
SUITS = "CDHS"

_VALUES = dict(zip(RANKS, (1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0), strict=True))


@dataclass(frozen=True, slots=True)
class Card:
    """A rank and a suit. The suit is empty for a card that was written down without one."""

    rank: str
    suit: str = ""

    def __post_init__(self) -> None:
        if self.rank not in _VALUES or self.suit not in ("", *SUITS):
            raise ValueError(f"{str(self)!r} is not a card: ranks are {RANKS} and suits are {SUITS}")

    @classmethod
    def from_code(cls, code: str) -> "Card":
        """The card that prints as `code`, such as `TH`."""
        return cls(code[:1], code[1:])

    @property
    def value(self) -> int:
        return _VALUES[self.rank]

    def __str__(self) -> str:
        return self.rank + self.suit


DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)


def total(cards: Iterable[Card]) -> int:
    """A hand's total: the last digit of its sum."""
    # A backtest may call this on every hand, and a plain loop takes a third of the time of `sum`.
    count = 0
    for card in cards:
        count += _VALUES[card.rank]
    return count % 10
