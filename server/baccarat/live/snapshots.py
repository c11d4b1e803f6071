"""Frames one moment's snapshot for many sockets."""

from pydantic_core import to_json

from baccarat.live.viewer import Viewer
from baccarat.live.websocket import frame
from baccarat.protocol.socket import Snapshot, You


class Snapshots:
    """The part that all sockets share is serialised once. `own` has each player's own part.

    `draw` is the frame that follows a pledger's snapshot while a blind round's result is shown.
    """

    def __init__(self, shared: Snapshot, own: dict[int, You], draw: bytes) -> None:
        self._draw = draw
        self.own = own
        self._shared = shared.model_dump_json(exclude={"barred", "you"}).encode()[:-1]

    def frame_for(self, socket: Viewer) -> bytes:
        you = self.own[socket.player.key] if socket.player else None
        snapshot = frame(b'%b,"barred":%b,"you":%b}' % (self._shared, to_json(socket.barred), to_json(you)))
        return snapshot + self._draw if you and you.round_pledge else snapshot
