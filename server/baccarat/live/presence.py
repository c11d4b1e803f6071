"""Saves who is at one table on this node. The database joins every node's, for the dealer and the crowd."""

from collections.abc import Iterable

from baccarat.actions.services import Services
from baccarat.bus.messages import SeatsChanged
from baccarat.game.seating import Seating
from baccarat.live.pacer import Pacer
from baccarat.store.play import seats

SAVE_EVERY_SECONDS = 0.02


class PresenceWriter:
    """Each change to `seating` is saved soon after it is made, and then announced."""

    def __init__(self, services: Services, node: str, table: str, rounds_opened: int) -> None:
        self.seating = Seating(rounds_opened, self._note)
        self._services = services
        self._node = node
        self._table = table
        self._changed: set[int] = set()
        self._saving = Pacer(self._save, lambda: max(SAVE_EVERY_SECONDS, len(self.seating) / 20_000))

    def _note(self, players: Iterable[int]) -> None:
        self._changed.update(players)
        self._saving.ask()

    async def _save(self) -> None:
        rows, self._changed = {player: self.seating.row(player) for player in self._changed}, set()
        present = [row for row in rows.values() if row]
        left = [player for player, row in rows.items() if not row]
        presence = seats.Presence(self._node, self._table, self.seating.watchers, present, left)
        try:
            await self._services.store.write.gather(seats.save, presence)
        except Exception:
            self._changed.update(rows)
            raise
        self._services.bus.publish(SeatsChanged(table=self._table))
