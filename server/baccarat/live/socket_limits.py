"""What one account and one address may do with table sockets, however often they connect."""

from collections import Counter

from baccarat.actions.rates import Rate, Rates, too_many
from baccarat.config import Limits

# This limit is for ten seconds.
MAX_HANDSHAKES_OF_ACCOUNT = 100


class SocketLimits:
    def __init__(self, limits: Limits, rates: Rates) -> None:
        self._limits = limits
        self._rates = rates
        self._open: Counter[str] = Counter()
        self._of_account = limits.messages_per_second
        self._of_address = limits.messages_per_address
        self._account_too_fast = f"One account may send {self._of_account} messages a second."
        self._address_too_fast = f"One address may send {self._of_address} messages of one type a second."

    def count_in(self, address: str) -> None:
        most = self._limits.sockets_per_address
        if self._open[address] >= most:
            raise too_many(f"One address may have {most} sockets open.")
        self._open[address] += 1

    def count_out(self, address: str) -> None:
        self._open[address] -= 1
        if not self._open[address]:
            del self._open[address]

    def admit_watcher(self, address: str) -> None:
        self._rates.take(self._handshakes("watchers", address))

    def admit_account(self, account: int, address: str, already_open: int) -> None:
        if already_open >= (most := self._limits.sockets_per_account):
            raise too_many(f"One account may have {most} sockets open.")
        refusal = f"One account may connect {MAX_HANDSHAKES_OF_ACCOUNT} times in ten seconds."
        self._rates.take(
            Rate(("handshakes", account), MAX_HANDSHAKES_OF_ACCOUNT, 10, refusal),
            self._handshakes("players", address),
        )

    def count_message(self, account: int, address: str, kind: str) -> None:
        """An address has a count for each kind, so that a neighbour's bets cannot keep a seed out."""
        self._rates.take(
            Rate(account, 2 * self._of_account, 2, self._account_too_fast),
            Rate((address, kind), 2 * self._of_address, 2, self._address_too_fast),
        )

    def _handshakes(self, who: str, address: str) -> Rate:
        most = self._limits.connections_per_address
        refusal = f"One address may connect {most} {who} in ten seconds."
        return Rate(("handshakes", who, address), most, 10, refusal)
