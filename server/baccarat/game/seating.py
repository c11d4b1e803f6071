"""Who may sit at a table, and who counts as seated there."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

# A player stays seated for this many rounds after the one in which they last joined, bet or asked.
ROUNDS_SEATED = 3

Bar = Literal["banned", "locked"]


def bar(banned: bool, created_at: int, locked_at: int | None) -> Bar | None:
    """Say why an account may only watch. A locked table seats only accounts that were made by then."""
    if banned:
        return "banned"
    return "locked" if locked_at is not None and created_at > locked_at else None


class SeatRow(NamedTuple):
    """`asked_deal` is a round's id, and `asked_new_shoe` is a shoe's."""

    player: int
    seated: int
    asked_deal: str | None
    asked_new_shoe: str | None


@dataclass(slots=True)
class _Seat:
    active_in: int = 0
    sockets: int = 0
    seated: bool = False
    asked_deal: str | None = None
    asked_new_shoe: str | None = None


class Seating:
    """The people at one table on one node. A `player` of None is a watcher.

    `on_change` is given the players whose rows have changed. It is given none if only the watchers have.
    """

    def __init__(self, rounds_opened: int, on_change: Callable[[Iterable[int]], None]) -> None:
        self.watchers = 0
        self._rounds_opened = rounds_opened
        self._on_change = on_change
        self._seats: dict[int, _Seat] = {}

    def __len__(self) -> int:
        return len(self._seats)

    def row(self, player: int) -> SeatRow | None:
        """Return the player's seat, or None if they have left."""
        seat = self._seats.get(player)
        return SeatRow(player, int(seat.seated), seat.asked_deal, seat.asked_new_shoe) if seat else None

    def arrive(self, player: int | None) -> None:
        if player is None:
            self.watchers += 1
            self._on_change(())
        else:
            self._seats.setdefault(player, _Seat()).sockets += 1
            self.act(player)

    def depart(self, player: int | None) -> None:
        if player is None:
            self.watchers -= 1
            self._on_change(())
            return
        seat = self._seats[player]
        seat.sockets -= 1
        if not seat.sockets:
            del self._seats[player]
            self._on_change([player])

    def act(self, player: int) -> None:
        if seat := self._seats.get(player):
            seat.active_in = self._rounds_opened
            if not seat.seated:
                seat.seated = True
                self._on_change([player])

    def ask_deal(self, player: int, round_id: str | None) -> None:
        self._seats[player].asked_deal = round_id
        self.act(player)
        self._on_change([player])

    def ask_new_shoe(self, player: int, shoe: str | None) -> None:
        self._seats[player].asked_new_shoe = shoe
        self.act(player)
        self._on_change([player])

    def move_to(self, rounds_opened: int) -> None:
        """Take the table's new count of rounds, and unseat the players who have been idle too long."""
        self._rounds_opened = rounds_opened
        oldest = rounds_opened - ROUNDS_SEATED
        idle = [player for player, seat in self._seats.items() if seat.seated and seat.active_in < oldest]
        for player in idle:
            self._seats[player].seated = False
        if idle:
            self._on_change(idle)

    def report_all(self) -> None:
        """Report every seat as changed. A node that was given up for dead has lost its stored rows."""
        if self._seats or self.watchers:
            self._on_change(self._seats)
