"""A strategy's one session at live tables: asking it, and adding up what it won."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from baccarat.errors import InputError
from baccarat.rules.bets import CHIP, SettledBet
from baccarat.strategy import faults
from baccarat.strategy.choosing import BuiltIn, Chosen
from baccarat.strategy.session import start_session
from baccarat.strategy.stakes import check_stakes
from baccarat.strategy.view import View

DEFAULT_NAME = "Bot"


@dataclass(frozen=True, slots=True)
class Played:
    """`rounds` counts those in which a bet was settled. In a tournament `balance` is its chips."""

    player_id: str
    rounds: int
    net: int
    balance: int


class Player:
    """`last` holds the bets of the round for which the strategy was last asked, once they are settled."""

    def __init__(self, chosen: Chosen, most_rounds: int | None, tell: Callable[[str], object]) -> None:
        if most_rounds is not None and most_rounds < 1:
            raise InputError(f"the number of rounds must be 1 or more, not {most_rounds}")
        self.chosen, self.tell = chosen, tell
        self._strategy = start_session(chosen, "before the first hand")
        self._most_rounds = most_rounds
        self.id = ""
        self.hands = self.rounds = self.net = self.balance = 0
        self.last: dict[str, SettledBet] = {}
        self.has_left = False

    @property
    def is_done(self) -> bool:
        return self.has_left or self.rounds == self._most_rounds

    @property
    def played(self) -> Played:
        return Played(self.id, self.rounds, self.net, self.balance)

    def check_table(self, min_bet: int, spots: Sequence[str]) -> None:
        """Refuse a table at which a built-in could never bet."""
        if isinstance(self.chosen, BuiltIn) and self.chosen.spot not in spots:
            raise InputError(f"{self.chosen.spot} is not open here. Open are: {', '.join(spots)}")
        if isinstance(self.chosen, BuiltIn) and self.chosen.unit < min_bet:
            raise InputError(f"the unit must meet this table's minimum of {min_bet // CHIP} chips")

    def leave(self, why: str) -> None:
        if not self.is_done:
            self.tell(why)
        self.has_left = True

    def ask(self, make_view: Callable[[], View]) -> dict[str, int]:
        """Return the round's stakes. The checks get a View of their own, which the strategy cannot change."""
        view, honest = make_view(), make_view()
        self.check_table(view.min_bet, view.rules.spots)
        self.hands += 1
        self.last, when = {}, f"hand {self.hands}"
        try:
            answer = self._strategy(view)
        except (Exception, SystemExit) as error:
            raise faults.raised(when, self._strategy, error) from error
        if answer is None:
            self.leave("The strategy has ended its session.")
            return {}
        try:
            return check_stakes(answer, honest)
        except faults.BadStakes as cause:
            raise faults.refused(when, self._strategy, honest, answer, cause) from None

    def count(self, bets: Sequence[SettledBet]) -> None:
        self.last = {bet.spot: bet for bet in bets}
        net = sum(bet.returned - bet.stake for bet in bets)
        self.rounds += 1
        self.net += net
        staked = ", ".join(f"{bet.stake // CHIP:,} on {bet.spot}" for bet in bets)
        self.tell(f"Bet {self.rounds}: {staked}: {net / CHIP:+,.2f}. Balance {self.balance / CHIP:,.2f}")
