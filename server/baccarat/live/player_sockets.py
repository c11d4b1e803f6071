"""Each player's sockets on this node, at whichever tables they are."""

from baccarat.live.viewer import Viewer
from baccarat.live.websocket import frame_of
from baccarat.protocol.socket import BalanceChanged, BetAccepted
from baccarat.store.db.schema import OWN_SCOPE


class PlayerSockets:
    def __init__(self) -> None:
        self._sockets: dict[int, tuple[Viewer, ...]] = {}
        self._scopes: dict[str, str] = {}

    def set_scope(self, table: str, scope: str) -> None:
        """Name the wallets that a table's sockets hear of. Every other table has the players' own."""
        if scope == OWN_SCOPE:
            self._scopes.pop(table, None)
        else:
            self._scopes[table] = scope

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
        """Tell of chips that moved at the table `except_at`, or with None in the player's own wallet."""
        notice, scope = b"", self._scopes.get(except_at or "")
        for socket in self._sockets.get(player, ()):
            if socket.table != except_at and self._scopes.get(socket.table) == scope:
                notice = notice or frame_of(BalanceChanged(balance=balance, balance_version=version))
                socket.tell(notice)
