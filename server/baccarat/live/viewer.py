"""What rooms and handlers need of a socket."""

from typing import Protocol

from baccarat.errors import Refused
from baccarat.game.seating import Bar
from baccarat.store.people.players import Player

NO_DESCRIPTOR = -1


class Viewer(Protocol):
    """`account` is whoever the token names. `player` is the same, unless `barred` says why it is None.

    Frames may be sent straight to `descriptor` in place of a `write`, unless it is `NO_DESCRIPTOR`.
    """

    descriptor: int
    table: str
    address: str
    account: Player | None
    player: Player | None
    barred: Bar | None

    @property
    def key(self) -> str | None: ...

    @property
    def gone(self) -> bool: ...

    def accept(self, first_frame: bytes) -> None: ...

    def refuse(self, refusal: Refused) -> None: ...

    def write(self, frames: bytes) -> None:
        """Send frames at once."""

    def tell(self, frames: bytes) -> None:
        """Send frames in their turn, behind what the room has queued."""

    def review(self) -> None:
        """Check again what this socket may do, after a sign-out, a ban or a change to its table."""

    def keep_alive(self) -> None: ...
