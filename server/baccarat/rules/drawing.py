"""Who draws, and why. Dealing, the chart, the explanations and the odds all come from here."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from baccarat.rules.cards import Card, total

Hand = Literal["player", "banker"]
Winner = Literal["player", "banker", "tie"]

_BANKER_DRAWS_AGAINST: dict[int, Sequence[int]] = {
    0: range(10),
    1: range(10),
    2: range(10),
    3: (0, 1, 2, 3, 4, 5, 6, 7, 9),
    4: range(2, 8),
    5: range(4, 8),
    6: (6, 7),
    7: (),
}


def is_natural(two_card_total: int) -> bool:
    return two_card_total >= 8


def player_draws(total: int) -> bool:
    """Whether Player takes a third card, when neither hand is a natural."""
    return total <= 5


def banker_draws(total: int, player_third: int | None) -> bool:
    """Whether Banker takes a third card, given the value of Player's, when neither is a natural."""
    if player_third is None:
        return total <= 5
    return player_third in _BANKER_DRAWS_AGAINST[total]


@dataclass(frozen=True, slots=True)
class Call:
    """One ruling on a hand's first two cards. Banker's also gives the value of Player's third card."""

    hand: Hand
    action: Literal["natural", "draw", "stand"]
    total: int
    player_third: int | None = None


@dataclass(frozen=True, slots=True)
class Turn:
    """One card as it is dealt, with the call that drew it and the calls that it leads to."""

    index: int
    hand: Hand
    card: Card
    total: int
    reason: Call | None
    calls: tuple[Call, ...]


@dataclass(frozen=True, slots=True)
class Coup:
    """The two finished hands of one round."""

    player: tuple[Card, ...]
    banker: tuple[Card, ...]

    @property
    def player_total(self) -> int:
        return total(self.player)

    @property
    def banker_total(self) -> int:
        return total(self.banker)

    @property
    def winner(self) -> Winner:
        lead = self.player_total - self.banker_total
        return "player" if lead > 0 else "banker" if lead < 0 else "tie"

    @property
    def natural(self) -> bool:
        return is_natural(total(self.player[:2])) or is_natural(total(self.banker[:2]))

    @property
    def player_pair(self) -> bool:
        return self.player[0].rank == self.player[1].rank

    @property
    def banker_pair(self) -> bool:
        return self.banker[0].rank == self.banker[1].rank

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every card, in the order that it left the shoe."""
        player, banker = self.player, self.banker
        return (player[0], banker[0], player[1], banker[1], *player[2:], *banker[2:])

    @property
    def calls(self) -> tuple[Call, ...]:
        """The rulings that decided the third cards, in the order that a dealer makes them."""
        player, banker = total(self.player[:2]), total(self.banker[:2])
        if self.natural:
            hands: tuple[tuple[Hand, int], ...] = (("player", player), ("banker", banker))
            return tuple(Call(hand, "natural", count) for hand, count in hands if is_natural(count))
        third = self.player[2].value if len(self.player) == 3 else None
        return (
            Call("player", "stand" if third is None else "draw", player),
            Call("banker", "draw" if len(self.banker) == 3 else "stand", banker, third),
        )

    @property
    def turns(self) -> tuple[Turn, ...]:
        """The round card by card. No turn gives away a later card."""
        player, banker, calls = self.player, self.banker, self.calls
        player_drew = len(player) == 3
        turns = [
            Turn(0, "player", player[0], player[0].value, None, ()),
            Turn(1, "banker", banker[0], banker[0].value, None, ()),
            Turn(2, "player", player[1], total(player[:2]), None, ()),
            Turn(3, "banker", banker[1], total(banker[:2]), None, calls[:1] if player_drew else calls),
        ]
        if player_drew:
            turns.append(Turn(4, "player", player[2], total(player), calls[0], calls[1:]))
        if len(banker) == 3:
            turns.append(Turn(len(turns), "banker", banker[2], total(banker), calls[1], ()))
        return tuple(turns)


def deal_coup(cards: Sequence[Card], start: int = 0) -> Coup | None:
    """Play one round from `cards[start]` on. None if the cards run out before it is finished."""
    ahead = list(cards[start : start + 6])
    if len(ahead) < 4:
        return None
    player, banker, spare = ahead[0:4:2], ahead[1:4:2], ahead[4:]
    if not (is_natural(total(player)) or is_natural(total(banker))):
        third = None
        if player_draws(total(player)):
            if not spare:
                return None
            player.append(spare.pop(0))
            third = player[2].value
        if banker_draws(total(banker), third):
            if not spare:
                return None
            banker.append(spare.pop(0))
    return Coup(tuple(player), tuple(banker))
