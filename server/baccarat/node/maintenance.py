"""What a node does by the clock: leases, catching up, keepalive, and noticing a slow event loop."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable

import structlog

from baccarat import metrics
from baccarat.clock import now_ms
from baccarat.dealing.supervisor import BEAT_SECONDS
from baccarat.errors import Unavailable
from baccarat.live.room import WRITES_AT_ONCE, Room
from baccarat.live.table_socket import TableSocket
from baccarat.live.websocket import PING_SECONDS
from baccarat.node.node import Node
from baccarat.store.db import meta
from baccarat.store.play.tables import TableMark

LAG_SAMPLE_SECONDS = 0.1
# Among several nodes, a sign-out or a ban whose news was lost takes effect within this time.
REVIEW_SECONDS = 5
RECOUNTS_A_LOOK = 50
FORGET_SECONDS = 1

log = structlog.get_logger()


class Upkeep:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._marks: list[TableMark] = []
        self._roster = node.supervisor.nodes
        self._to_recount: deque[Room] = deque()
        chores: list[tuple[float, Callable[[], Awaitable[None]]]] = [
            (0, self._sample_lag),
            (BEAT_SECONDS, self._probe),
            (PING_SECONDS, self._ping),
            (FORGET_SECONDS, self._forget),
        ]
        # A SQLite file has one server, which misses nothing and whose file lock is its lease.
        if node.store.database.path is None:
            chores += [
                (BEAT_SECONDS, self._renew),
                (BEAT_SECONDS, self._look),
                (REVIEW_SECONDS, self._review),
            ]
        self._tasks = [asyncio.create_task(_every(*chore)) for chore in chores]

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _sample_lag(self) -> None:
        began = time.monotonic()
        await asyncio.sleep(LAG_SAMPLE_SECONDS)
        metrics.loop_lag.observe(max(0, time.monotonic() - began - LAG_SAMPLE_SECONDS))

    async def _probe(self) -> None:
        """Find out that the database is back, even when no table has anything to write."""
        if self._node.store.stalled:
            await self._node.store.write(meta.put, "probe", str(now_ms()))

    async def _ping(self) -> None:
        await self._each_socket(TableSocket.keep_alive)

    async def _forget(self) -> None:
        self._node.rates.forget_the_quiet()

    async def _review(self) -> None:
        if len(self._node.supervisor.nodes) > 1:
            await self._each_socket(TableSocket.review)

    async def _renew(self) -> None:
        if await self._node.supervisor.renew():
            for room in self._node.rooms.values():
                room.seating.save_again()

    async def _look(self) -> None:
        """Make up for news that the bus has lost."""
        node = self._node
        marks = await node.find_tables()
        # While the bus is up, news that is less than one look old may simply be on its way.
        overdue = self._marks if node.bus.connected or len(node.supervisor.nodes) == 1 else marks
        for mark in overdue:
            room = node.rooms[mark.id]
            if room.state.version < mark.state_version or room.changes < mark.changes:
                room.catch_up()
                node.supervisor.nudge(mark.id)
        # Nothing marks that someone came, left or asked on another node, so the tables are recounted in turn.
        if node.supervisor.nodes != self._roster:
            self._to_recount = deque(node.rooms.values())
        elif len(node.supervisor.nodes) > 1 and not self._to_recount:
            self._to_recount.extend(node.rooms.values())
        for _ in range(min(len(self._to_recount), RECOUNTS_A_LOOK)):
            room = self._to_recount.popleft()
            node.supervisor.nudge(room.table.id)
            if room.sockets or room.crowd.seated or room.crowd.watching:
                room.recount()
        self._marks, self._roster = marks, node.supervisor.nodes

    async def _each_socket(self, visit: Callable[[TableSocket], None]) -> None:
        sockets = [socket for room in self._node.rooms.values() for socket in room.sockets]
        for count, socket in enumerate(sockets, 1):
            visit(socket)
            if not count % WRITES_AT_ONCE:
                await asyncio.sleep(0.01)


async def _every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        await asyncio.sleep(seconds)
        try:
            await chore()
        except Unavailable:
            pass
        except Exception:
            log.exception("upkeep_failed")
