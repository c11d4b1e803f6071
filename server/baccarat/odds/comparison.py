"""A simulation's shares beside the exact odds."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import sqrt

from baccarat.odds.exact import exact_odds
from baccarat.rules.bets import Rules
from baccarat.rules.drawing import Winner

STANDARD_ERRORS = 3


@dataclass(frozen=True, slots=True)
class Comparison:
    """The shares are fractions of one. Chance alone keeps `gap` within `allowed` in 997 runs of 1,000."""

    winner: Winner
    wins: int
    simulated: float
    exact: float
    gap: float
    allowed: float


def compare(wins: Mapping[Winner, int], decks: int) -> list[Comparison]:
    hands = sum(wins.values())
    rows = []
    for winner, exact in exact_odds(Rules(decks=decks)).chances.items():
        simulated = wins[winner] / hands
        allowed = STANDARD_ERRORS * sqrt(exact * (1 - exact) / hands)
        rows.append(Comparison(winner, wins[winner], simulated, exact, simulated - exact, allowed))
    return rows
