"""What a strategy is shown before a round. It is the same in a backtest, at a table and in a tournament."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any

from baccarat.rules.bets import MAIN_SPOTS, SIDE_SPOTS, Rules, SettledBet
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


class View:
    """All that a player knows before a round. Amounts are hundredths of a chip.

    `coups` are this shoe's rounds so far. `unseen` counts, by rank, the cards that neither a round nor the
    burn has shown. `last` holds the player's bets in the round before, by spot.
    """

    __slots__ = (
        "_unseen",
        "balance",
        "coups",
        "last",
        "max_bet",
        "max_side_bet",
        "min_bet",
        "rules",
        "tournament",
    )

    def __init__(
        self,
        balance: int,
        min_bet: int,
        max_bet: int,
        max_side_bet: int,
        rules: Rules,
        coups: tuple[Coup, ...],
        unseen: Mapping[str, int] | bytes,
        last: Mapping[str, SettledBet],
        tournament: TournamentView | None = None,
    ) -> None:
        self.balance = balance
        self.min_bet = min_bet
        self.max_bet = max_bet
        self.max_side_bet = max_side_bet
        self.rules = rules
        self.coups = coups
        self._unseen = unseen
        self.last = last
        self.tournament = tournament

    @property
    def unseen(self) -> Mapping[str, int]:
        # A backtest gives a byte for each rank, so that only a strategy that counts pays for the dict.
        if isinstance(self._unseen, bytes):
            self._unseen = dict(zip(RANKS, self._unseen, strict=False))
        return self._unseen

    def __repr__(self) -> str:
        return (
            f"<View after {len(self.coups)} rounds of the shoe: balance={self.balance}, "
            f"min_bet={self.min_bet}, max_bet={self.max_bet}, last={self.last}, tournament={self.tournament}>"
        )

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


def read_rules(rules: Mapping[str, Any]) -> Rules:
    """Return the `rules` of a message or an audit file, without the keys that `Rules` does not have."""
    known = {field.name: rules[field.name] for field in fields(Rules) if field.name in rules}
    known["side_bets"] = tuple(spot for spot in rules["side_bets"] if spot in SIDE_SPOTS)
    return Rules(**known)


def read_coup(round_: Mapping[str, Any]) -> Coup:
    """Return the hands of a round as history and audit files give it."""
    return Coup(tuple(map(Card.from_code, round_["player"])), tuple(map(Card.from_code, round_["banker"])))
