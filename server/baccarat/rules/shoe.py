"""A shoe from its burn to its last hand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from baccarat.rules.cards import DECK, Card
from baccarat.rules.drawing import Coup, deal_coup


@dataclass(frozen=True, slots=True)
class Deal:
    """The rounds that a list of cards makes. `left` are too few to finish another."""

    rounds: tuple[Coup, ...]
    left: tuple[Card, ...]


def fresh_shoe(decks: int) -> list[Card]:
    return list(DECK) * decks


def burn_size(turned: Card) -> int:
    """How many cards leave the shoe before the first round, the turned one included."""
    return 1 + (turned.value or 10)


def is_last_hand(cards_left: int, cut_card: int) -> bool:
    """Whether a round that starts with `cards_left` in the shoe is its last."""
    return cards_left <= cut_card


def play_shoe(cards: Sequence[Card], cut_card: int) -> Iterator[tuple[int, Coup]]:
    """Burn, then deal to the last hand. Yields each round with the position of its first card."""
    position = burn_size(cards[0])
    while (coup := deal_coup(cards, position)) is not None:
        yield position, coup
        if is_last_hand(len(cards) - position, cut_card):
            return
        position += len(coup.cards)


def deal_all(cards: Sequence[Card]) -> Deal:
    """Play from the first card until the cards run out, with no burn and no cut card."""
    rounds, position = [], 0
    while (coup := deal_coup(cards, position)) is not None:
        rounds.append(coup)
        position += len(coup.cards)
    return Deal(tuple(rounds), tuple(cards[position:]))
