"""Each player's sockets on this node, at whichever tables they are."""

from baccarat.live.viewer import Viewer
from baccarat.live.websocket import frame_of
from baccarat.protocol.socket import BalanceChanged, BetAccepted


class PlayerSockets:
    def __init__(self) -> None:
        self._sockets: dict[int, tuple[Viewer, ...]] = {}

    def of(self, account: int) -> tuple[Viewer, ...]:
        return self._sockets.get(account, ())

    def add(self, socket: Viewer) -> None:
        if socket.account is not None:
            self._sockets[socket.account.key] = (*self.of(socket.account.key), socket)

    def remove(self, socket: Viewer) -> None:
        if socket.account is not None:
            key = socket.account.key
            if others := tuple(other for other in self._sockets.pop(key, ()) if other is not socket):
                self._sockets[key] = others

    def tell_bet(self, table: str, player: int, accepted: BetAccepted) -> None:
        """Send the bet to the player's sockets at its table, and the new balance to their others."""
        notice = b""
        for socket in self._sockets.get(player, ()):
            if socket.table == table:
                notice = notice or frame_of(accepted)
                socket.tell(notice)
        self.tell_balance(player, accepted.balance, accepted.balance_version, except_at=table)

    def tell_balance(self, player: int, balance: int, version: int, except_at: str | None = None) -> None:
        notice = b""
        for socket in self._sockets.get(player, ()):
            if socket.table != except_at:
                notice = notice or frame_of(BalanceChanged(balance=balance, balance_version=version))
                socket.tell(notice)
