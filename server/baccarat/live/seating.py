"""Who is at one table on this node. The database gathers every node's, for the dealer and the crowd."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from baccarat.bus.messages import Stirred
from baccarat.live.pacer import Pacer
from baccarat.store.play import seats

if TYPE_CHECKING:
    from baccarat.live.room import Room

# A player stays seated for this many rounds after the one in which they last joined, bet or asked.
ROUNDS_SEATED = 3
SAVE_EVERY_SECONDS = 0.02


@dataclass(slots=True)
class _Seat:
    active_in: int
    sockets: int = 0
    seated: bool = False
    asked_deal: str | None = None
    asked_new_shoe: str | None = None


class Seating:
    def __init__(self, room: "Room") -> None:
        self._room = room
        self._seats: dict[int, _Seat] = {}
        self._watchers = 0
        self._changed: set[int] = set()
        self._saving = Pacer(self._save, lambda: max(SAVE_EVERY_SECONDS, len(self._seats) / 20_000))

    def arrive(self, player: int | None) -> None:
        if player is None:
            self._watchers += 1
            self._saving.ask()
        else:
            self._seats.setdefault(player, _Seat(0)).sockets += 1
            self.act(player)

    def depart(self, player: int | None) -> None:
        if player is None:
            self._watchers -= 1
            self._saving.ask()
            return
        seat = self._seats[player]
        seat.sockets -= 1
        if not seat.sockets:
            del self._seats[player]
            self._note([player])

    def act(self, player: int) -> None:
        if seat := self._seats.get(player):
            seat.active_in = self._room.state.rounds_opened
            if not seat.seated:
                seat.seated = True
                self._note([player])

    def ask_deal(self, player: int, round_id: str | None) -> None:
        self._seats[player].asked_deal = round_id
        self.act(player)
        self._note([player])

    def ask_new_shoe(self, player: int, shoe: str | None) -> None:
        self._seats[player].asked_new_shoe = shoe
        self.act(player)
        self._note([player])

    def unseat_the_idle(self) -> None:
        oldest = self._room.state.rounds_opened - ROUNDS_SEATED
        idle = [player for player, seat in self._seats.items() if seat.seated and seat.active_in < oldest]
        for player in idle:
            self._seats[player].seated = False
        if idle:
            self._note(idle)

    def save_again(self) -> None:
        """For a node that was given up for dead, and so lost its rows."""
        if self._seats or self._watchers:
            self._note(self._seats)

    def _note(self, players: Iterable[int]) -> None:
        self._changed.update(players)
        self._saving.ask()

    async def _save(self) -> None:
        node, table = self._room.node, self._room.table.id
        changed, self._changed = self._changed, set()
        present = [
            seats.SeatRow(player, int(seat.seated), seat.asked_deal, seat.asked_new_shoe)
            for player in changed
            if (seat := self._seats.get(player))
        ]
        left = [player for player in changed if player not in self._seats]
        try:
            await node.store.write.gather(
                seats.save, seats.Presence(node.supervisor.node, table, self._watchers, present, left)
            )
        except Exception:
            self._changed |= changed
            raise
        node.bus.publish(Stirred(table=table))
