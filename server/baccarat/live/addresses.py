"""How many accounts are at one table from each address, on this node."""

from collections import Counter

from baccarat.live.viewer import Viewer


class Addresses:
    def __init__(self) -> None:
        self._sockets: dict[str, Counter[int]] = {}

    def accounts_at(self, address: str) -> int:
        return len(self._sockets.get(address, ()))

    def add(self, socket: Viewer) -> None:
        if socket.account is not None:
            self._sockets.setdefault(socket.address, Counter())[socket.account.key] += 1

    def remove(self, socket: Viewer) -> None:
        if socket.account is not None:
            accounts = self._sockets[socket.address]
            accounts[socket.account.key] -= 1
            if not accounts[socket.account.key]:
                del accounts[socket.account.key]
            if not accounts:
                del self._sockets[socket.address]
