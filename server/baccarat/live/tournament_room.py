"""One tournament on this node: the sockets of `/ws/tournaments/{id}`, and the updates that they get."""

from pydantic_core import to_json

from baccarat.actions.services import Services
from baccarat.errors import Unavailable
from baccarat.game.codes import opens
from baccarat.live.pacer import Pacer
from baccarat.live.player_sockets import PlayerSockets
from baccarat.live.presence import PresenceWriter
from baccarat.live.viewer import Viewer
from baccarat.live.websocket import frame
from baccarat.store.tournament import reports
from baccarat.store.tournament.reports import WAITING_ROOM, Updates
from baccarat.store.tournament.tournaments import TournamentRecord

UPDATE_EVERY_SECONDS = 0.25
# A larger field hears less often, so that these messages cost a fixed share of the time.
UPDATES_PER_SECOND = 1000


class TournamentRoom:
    """Each update is whole, so one that is late or lost is made good by the next."""

    locked_at = None

    def __init__(
        self, record: TournamentRecord, services: Services, node: str, players: PlayerSockets
    ) -> None:
        self.id = WAITING_ROOM + record.id
        self.code = record.code
        self.seating = PresenceWriter(services, node, self.id, 0).seating
        # Each socket has the hash of the last update that it was sent.
        self.sockets: dict[Viewer, int] = {}
        self._record = record
        self._store = services.store
        self._players = players
        self._joining: list[Viewer] = []
        self._entrants = 0
        self._updating = Pacer(
            self._update,
            lambda: max(UPDATE_EVERY_SECONDS, max(self._entrants, len(self.sockets)) / UPDATES_PER_SECOND),
        )
        self._welcoming = Pacer(self._welcome, lambda: self._entrants / UPDATES_PER_SECOND / 10)
        # No wallet belongs to this room, so its sockets hear of no balance.
        players.set_scope(self.id, self.id)

    @property
    def is_empty(self) -> bool:
        return not (self.sockets or self._joining)

    def admits(self, key: str | None) -> bool:
        return opens(self.code, key)

    def join(self, socket: Viewer) -> None:
        if not socket.gone:
            self._players.add(socket)
            self._joining.append(socket)
            self._welcoming.ask()

    def leave(self, socket: Viewer) -> None:
        self._players.remove(socket)
        if self.sockets.pop(socket, None) is not None:
            self.seating.depart(socket.player.key if socket.player else None)

    def tell(self, socket: Viewer, frames: bytes) -> None:
        socket.write(frames)

    def refresh(self, socket: Viewer | None = None) -> None:
        """Send an update soon to each socket for which something has changed."""
        if self.sockets:
            self._updating.ask()

    async def _welcome(self) -> None:
        sockets = list(self._joining)
        try:
            framed = await self._frames(sockets)
        except Unavailable as failure:
            for socket in sockets:
                socket.refuse(failure)
            framed = {}
        del self._joining[: len(sockets)]
        for socket, update in framed.items():
            if not socket.gone:
                socket.accept(update)
                self.sockets[socket] = hash(update)
                self.seating.arrive(socket.player.key if socket.player else None)
        # Something may have changed while these sockets were not yet listed.
        self.refresh()

    async def _update(self) -> None:
        for socket, update in (await self._frames(list(self.sockets))).items():
            if self.sockets.get(socket, hash(update)) != hash(update):
                self.sockets[socket] = hash(update)
                socket.write(update)

    async def _frames(self, sockets: list[Viewer]) -> dict[Viewer, bytes]:
        keys = {socket.player.key for socket in sockets if socket.player}
        updates: Updates = await self._store.read_long(reports.updates, self._record.id, keys)
        self._entrants = updates.shared.tournament.entrants
        shared = updates.shared.model_dump_json(exclude={"go_to", "you"}).encode()[:-1]

        def framed(socket: Viewer) -> bytes:
            go_to, you = updates.own.get(socket.player.key if socket.player else 0, (None, None))
            return frame(b'%b,"go_to":%b,"you":%b}' % (shared, to_json(go_to), to_json(you)))

        return {socket: framed(socket) for socket in sockets}
