"""A socket that a stream's link opened, as its room sees it."""

from baccarat.errors import Refused
from baccarat.game.codes import masked
from baccarat.game.seating import Bar
from baccarat.live.room import Room
from baccarat.live.tournament_room import TournamentRoom
from baccarat.live.viewer import NO_DESCRIPTOR, Viewer
from baccarat.store.people.players import Player


class StreamViewer:
    """It is never a player. The room's code is masked in all that it is sent, since people type it too."""

    def __init__(self, socket: Viewer, room: Room | TournamentRoom) -> None:
        self._socket = socket
        self._room = room
        self.descriptor = NO_DESCRIPTOR
        self.table = room.id
        self.address = socket.address
        self.account: Player | None = None
        self.player: Player | None = None
        self.barred: Bar | None = None

    @property
    def key(self) -> str | None:
        """The link stands in for the key, whatever that is at the moment."""
        return self._room.table.code if isinstance(self._room, Room) else self._room.code

    @property
    def gone(self) -> bool:
        return self._socket.gone

    def accept(self, first_frame: bytes) -> None:
        self._socket.accept(masked(self.key, first_frame))
        # The link may have been revoked while the socket waited for its snapshot.
        self.review()

    def refuse(self, refusal: Refused) -> None:
        self._socket.refuse(refusal)

    def write(self, frames: bytes) -> None:
        self._socket.write(masked(self.key, frames))

    def tell(self, frames: bytes) -> None:
        self._room.tell(self, frames)

    def review(self) -> None:
        self._socket.review()

    def keep_alive(self) -> None:
        self._socket.keep_alive()
