"""The rules as look-up tables, made by dealing every kind of round through `rules.drawing`."""

from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from baccarat.errors import InputError
from baccarat.rules.bets import DECKS
from baccarat.rules.cards import DECK, Card
from baccarat.rules.drawing import Coup, Winner, deal_coup

WINNERS: tuple[Winner, ...] = ("banker", "player", "tie")
VALUES = 10
MOST_CARDS = 6

_CARD_OF_VALUE = {card.value: card for card in DECK}


@dataclass(frozen=True, slots=True)
class Outcomes:
    """An outcome is both totals and both hands' sizes, and `coups` has one example of each.

    `index[player, banker, fifth, sixth]` finds it from the two-card totals and the next two values.
    """

    coups: tuple[Coup, ...]
    index: NDArray[np.intp]


@cache
def outcomes() -> Outcomes:
    index = np.empty((VALUES,) * 4, np.intp)
    found: dict[tuple[int, int, int, int], tuple[int, Coup]] = {}

    def follow(values: tuple[int, ...]) -> None:
        player, banker, *thirds = values
        coup = deal_coup([_CARD_OF_VALUE[value] for value in (player, banker, 0, 0, *thirds)])
        if coup is None:
            for value in range(VALUES):
                follow((*values, value))
        else:
            outcome = (coup.player_total, coup.banker_total, len(coup.player), len(coup.banker))
            index[values] = found.setdefault(outcome, (len(found), coup))[0]

    for totals in product(range(VALUES), repeat=2):
        follow(totals)
    return Outcomes(tuple(coup for _, coup in found.values()), index)


def _pair_coups() -> tuple[Coup, ...]:
    king = Card("K", "S")
    hands = [(king, second, Card("7", "S")) for second in (Card("Q", "S"), Card("K", "H"), king)]
    return tuple(Coup(player, banker) for player, banker in product(hands, repeat=2))


# These rounds differ only in their pairs: none, of one rank, or of one rank and suit, for each hand.
PAIR_COUPS = _pair_coups()


def check_decks(decks: int) -> None:
    """Odds are also worked out for shoes smaller than a table would use."""
    if not 1 <= decks <= max(DECKS):
        raise InputError(f"a shoe has 1 to {max(DECKS)} decks, not {decks}")
