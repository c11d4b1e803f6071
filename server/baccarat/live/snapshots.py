"""Frames one moment's snapshot for many sockets."""

from pydantic_core import to_json

from baccarat.game.tournament.viewing import HeatView
from baccarat.live.viewer import Viewer
from baccarat.live.websocket import frame
from baccarat.protocol.socket import Snapshot, You


class Leaderboards:
    """A tournament table's leaderboard. The part that all sockets share is serialised once."""

    def __init__(self, view: HeatView) -> None:
        self._view = view
        self._shared = view.leaderboard().model_dump_json(exclude={"you"}).encode()[:-1]

    def frame_for(self, socket: Viewer) -> bytes:
        you = self._view.own_row(socket.player.key) if socket.player else None
        return frame(b'%b,"you":%b}' % (self._shared, to_json(you)))


class Snapshots:
    """The part that all sockets share is serialised once. `own` has each player's own part.

    `draw` is the frame that follows a pledger's snapshot while a blind round's result is shown.
    """

    def __init__(
        self, shared: Snapshot, own: dict[int, You], draw: bytes, boards: Leaderboards | None
    ) -> None:
        self._boards = boards
        self._draw = draw
        self.own = own
        self.stalled = shared.stalled
        self._shared = shared.model_dump_json(exclude={"barred", "you"}).encode()[:-1]

    def frame_for(self, socket: Viewer) -> bytes:
        you = self.own[socket.player.key] if socket.player else None
        snapshot = frame(b'%b,"barred":%b,"you":%b}' % (self._shared, to_json(socket.barred), to_json(you)))
        if self._boards:
            snapshot += self._boards.frame_for(socket)
        return snapshot + self._draw if you and you.round_pledge else snapshot
