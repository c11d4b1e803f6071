"""The table and the bankroll that a backtest plays with, and how a session ends."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from baccarat.errors import InputError
from baccarat.rules.bets import CHIP, CUT_CARDS, DECKS, MAIN_SPOTS, Rules

DEFAULT_SESSIONS = 10_000
MAX_SESSIONS = 100_000_000
MAX_HANDS = 1_000_000_000
# These two keep every figure of a session inside a 64-bit integer, at the longest odds.
MAX_CHIPS_IN_A_BACKTEST = 10**12
MAX_CHIPS_WAGERED = 10**14


class Ending(IntEnum):
    played = 0
    ruined = 1
    stop_win = 2
    stop_loss = 3
    left = 4


class Row(NamedTuple):
    """One session. `deepest_fall` is the largest drop from an earlier high of the balance."""

    hands: int
    wagered: int
    balance: int
    deepest_fall: int
    ending: int


@dataclass(frozen=True, slots=True)
class Terms:
    """Amounts are hundredths of a chip. The stops are a gain and a loss, counted from the bankroll."""

    rules: Rules = field(default_factory=Rules)
    bankroll: int = 1000 * CHIP
    min_bet: int = CHIP
    max_bet: int = 500 * CHIP
    max_side_bet: int | None = None
    hands: int = 200
    stop_win: int | None = None
    stop_loss: int | None = None

    def __post_init__(self) -> None:
        check_range("the number of decks", self.rules.decks, DECKS[0], DECKS[-1])
        check_range("the cut card", self.rules.cut_card, CUT_CARDS[0], CUT_CARDS[-1])
        check_range("the number of hands", self.hands, 1, MAX_HANDS)
        check_chips("the minimum bet", self.min_bet, whole=True)
        check_chips("the maximum bet", self.max_bet, whole=True, least=self.min_bet)
        check_chips("the maximum side bet", self.side_maximum, whole=True, least=self.min_bet)
        check_chips("the bankroll", self.bankroll, least=self.min_bet)
        for name, stop in (("the stop-win", self.stop_win), ("the stop-loss", self.stop_loss)):
            if stop is not None:
                check_chips(name, stop, least=1)
        if max(self.max_bet, self.side_maximum) * self.hands > MAX_CHIPS_WAGERED * CHIP:
            raise InputError(f"the maximum bet times the hands is over the limit of {MAX_CHIPS_WAGERED:,}")

    @property
    def side_maximum(self) -> int:
        return self.max_bet if self.max_side_bet is None else self.max_side_bet

    def maximum(self, spot: str) -> int:
        return self.max_bet if spot in MAIN_SPOTS else self.side_maximum

    @property
    def playing_range(self) -> tuple[int, int]:
        """The least and the greatest balance with which a session goes on."""
        least = self.bankroll - self.stop_loss + 1 if self.stop_loss else 0
        greatest = self.bankroll + self.stop_win - 1 if self.stop_win else 2**63 - 1
        return max(least, self.min_bet), greatest


def check_range(name: str, number: int, least: int, most: int) -> None:
    if not least <= number <= most:
        raise InputError(f"{name} must be {least:,} to {most:,}, not {number:,}")


def check_chips(name: str, amount: int, *, whole: bool = False, least: int = CHIP) -> None:
    if abs(amount) > MAX_CHIPS_IN_A_BACKTEST * CHIP:
        raise InputError(f"{name} is past the limit of {MAX_CHIPS_IN_A_BACKTEST:,} chips")
    if amount < least:
        raise InputError(f"{name} must be at least {least / CHIP:g} in chips, not {amount / CHIP:g}")
    if whole and amount % CHIP:
        raise InputError(f"{name} must be whole chips, not {amount / CHIP:g}")
