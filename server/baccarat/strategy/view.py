"""What a strategy is shown before a round. It is the same in a backtest, at a table and in a tournament."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from baccarat.rules.bets import MAIN_SPOTS, Rules, SettledBet
from baccarat.rules.cards import RANKS, SUITS, Card
from baccarat.rules.drawing import Coup


@dataclass(frozen=True, slots=True)
class Rival:
    """Another player who is still in at the table. `stakes` is empty while theirs are hidden."""

    chips: int
    stakes: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class TournamentView:
    """This is hand number `hand` of `hands`, and the best `advance` of the table go on."""

    hand: int
    hands: int
    advance: int | None
    rivals: tuple[Rival, ...]


# The class is not frozen because a backtest makes one for each hand, and frozen ones are slow to make.
@dataclass(slots=True)
class View:
    """All that a player knows before a round. Amounts are hundredths of a chip.

    `coups` are this shoe's rounds so far. `unseen` counts, by rank, the cards that neither a round nor the
    burn has shown. `last` holds the player's bets in the round before, by spot.
    """

    balance: int
    min_bet: int
    max_bet: int
    max_side_bet: int
    rules: Rules
    coups: tuple[Coup, ...]
    unseen: Mapping[str, int]
    last: Mapping[str, SettledBet]
    tournament: TournamentView | None = None

    def maximum(self, spot: str) -> int:
        """Return the most that the table takes on `spot`."""
        return self.max_bet if spot in MAIN_SPOTS else self.max_side_bet


# A strategy returns the round's stakes by spot, `{}` to sit the round out, or None to end the session.
Strategy = Callable[[View], Mapping[str, int] | None]


def count_unseen(decks: int, shown: Iterable[Card]) -> dict[str, int]:
    """Return a View's `unseen` for a shoe that has shown these cards, its burn included."""
    unseen = dict.fromkeys(RANKS, decks * len(SUITS))
    for card in shown:
        unseen[card.rank] -= 1
    return unseen
