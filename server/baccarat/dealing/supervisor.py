"""The supervisor keeps this node's lease, and runs a dealer for each table in the node's share."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress

from baccarat.bus.messages import Dealt
from baccarat.dealing.dealer import Dealer
from baccarat.dealing.timer import Timer
from baccarat.errors import InputError, Unavailable
from baccarat.store.db import leases
from baccarat.store.db.executor import Store
from baccarat.store.play.tables import TableMark

BEAT_SECONDS = 0.5


class Supervisor:
    def __init__(
        self,
        store: Store,
        has_bus: bool,
        announce: Callable[[Dealt], None],
        new_timer: Callable[[], Timer] = Timer,
        random_hex: Callable[[int], str] = secrets.token_hex,
    ) -> None:
        self.node = random_hex(8)
        self.nodes = [self.node]
        self._store = store
        self._has_bus = has_bus
        self._announce = announce
        self._new_timer = new_timer
        self._random_hex = random_hex
        self._renewal_in_doubt = False
        self._stopped = False
        self._dealers: dict[str, Dealer] = {}

    @property
    def tables_dealt(self) -> int:
        return sum(not dealer.task.done() for dealer in self._dealers.values())

    async def enrol(self) -> None:
        """Join the list of live nodes, or raise `InputError` if one is alive that this node cannot talk to.

        A node that has crashed stops renewing its lease, and this one waits for that lease to run out.
        """
        first_seen: dict[str, int] = {}
        while rivals := await self._store.renew(leases.enrol, self.node, self._has_bus):
            if any(first_seen.setdefault(rival, until) != until for rival, until in rivals.items()):
                raise InputError(
                    "another server is already running on this database. Servers that share one must "
                    "all be started with --bus nats://..., or their players would not see the same table"
                )
            await self._new_timer().wait(BEAT_SECONDS / 2)
        await self.renew()

    async def renew(self) -> bool:
        """Renew this node's lease. Return True if the other nodes may have taken it for dead."""
        # A renewal that fails may still have committed, and it may have been the one that rejoined.
        was_in_doubt, self._renewal_in_doubt = self._renewal_in_doubt, True
        self.nodes, rejoined = await self._store.renew(leases.renew, self.node, self._has_bus)
        self._renewal_in_doubt = False
        return rejoined or was_in_doubt

    def share_out(self, tables: Sequence[TableMark]) -> None:
        """Start and hand over dealers. Every node works out the same shares, and no round is interrupted."""
        if self._stopped:
            return
        self._dealers = {table: dealer for table, dealer in self._dealers.items() if not dealer.task.done()}
        for table in tables:
            # A position never changes, so no table moves because another has opened or finished.
            mine = self.nodes[table.position % len(self.nodes)] == self.node
            dealer = self._dealers.get(table.id)
            if dealer is not None:
                dealer.handing_over = not mine
                if not mine:
                    dealer.nudge()
            elif table.dealer == self.node or (mine and table.dealer not in self.nodes):
                self._dealers[table.id] = Dealer(
                    table.id, self.node, self._store, self._announce, self._new_timer(), self._random_hex
                )

    def nudge(self, table: str) -> None:
        if dealer := self._dealers.get(table):
            dealer.nudge()

    def stop_dealing(self) -> None:
        self._stopped = True
        for dealer in self._dealers.values():
            dealer.task.cancel()

    async def close(self) -> None:
        self.stop_dealing()
        with suppress(Unavailable, TimeoutError):
            await asyncio.wait_for(self._store.renew(leases.leave, self.node), leases.LEASE_MS / 1000)
