"""What a node does by the clock: leases, catching up, keepalive and backups."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial

import structlog

from baccarat.actions.services import Services
from baccarat.dealing.supervisor import BEAT_SECONDS, Supervisor
from baccarat.errors import Unavailable
from baccarat.live.hub import Hub
from baccarat.live.room import WRITES_AT_ONCE, Room
from baccarat.live.viewer import Viewer
from baccarat.live.websocket import PING_SECONDS
from baccarat.store.db import meta
from baccarat.store.play.tables import TableMark

# Among several nodes, a sign-out or a ban whose message was lost takes effect within this time.
REVIEW_SECONDS = 5
RECOUNTS_AT_ONCE = 50
# While the bus is up and no node has come or gone, a recount seldom finds anything.
ROUTINE_RECOUNTS_AT_ONCE = 5
PROBE_SECONDS = 1
FORGET_SECONDS = 1
CLOSE_ROOMS_SECONDS = 60
LOOK_AT_BACKUPS_SECONDS = 10

log = structlog.get_logger()


class Maintenance:
    def __init__(self, services: Services, hub: Hub, supervisor: Supervisor) -> None:
        self._services = services
        self._hub = hub
        self._supervisor = supervisor
        self._marks: list[TableMark] = []
        self._nodes = self._supervisor.nodes
        self._to_recount: deque[Room] = deque()
        self._routine = True
        jobs: list[tuple[float, Callable[[], Awaitable[None]]]] = [
            (PROBE_SECONDS, self._probe),
            (PING_SECONDS, self._ping),
            (FORGET_SECONDS, self._forget),
            (CLOSE_ROOMS_SECONDS, self._close_rooms),
        ]
        # A SQLite file has one server, which misses nothing and whose file lock is its lease.
        if self._services.store.database.path is None:
            jobs += [
                (BEAT_SECONDS, self._renew),
                (BEAT_SECONDS, self._catch_up),
                (REVIEW_SECONDS, self._review),
            ]
        if backups := services.backups:
            back_up = partial(asyncio.to_thread, backups.back_up_if_due, services.store.database)
            jobs.append((min(LOOK_AT_BACKUPS_SECONDS, backups.every_seconds), back_up))
        self._tasks = [asyncio.create_task(_every(*job)) for job in jobs]

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _probe(self) -> None:
        """Find out that the database is back, even when no table has anything to write."""
        if self._services.store.stalled:
            await self._services.store.write(meta.put, "probe", str(self._services.clock()))

    async def _ping(self) -> None:
        await self._each_socket(lambda socket: socket.keep_alive())

    async def _forget(self) -> None:
        self._services.rates.forget_the_quiet()

    async def _close_rooms(self) -> None:
        self._hub.close_unused()

    async def _review(self) -> None:
        for room in self._hub.tournaments.values():
            room.refresh()
        if len(self._supervisor.nodes) > 1:
            await self._each_socket(lambda socket: socket.review())

    async def _renew(self) -> None:
        if await self._supervisor.renew():
            for room in self._hub.every_room():
                room.seating.report_all()

    async def _catch_up(self) -> None:
        """Make up for messages that the bus has lost."""
        marks = await self._hub.find_tables()
        # While the bus is up, a message that is less than one beat old may simply be on its way.
        overdue = self._marks if self._services.bus.connected or len(self._supervisor.nodes) == 1 else marks
        for mark in overdue:
            if (room := self._hub.rooms.get(mark.id)) and room.has_missed(mark):
                room.catch_up()
                self._supervisor.nudge(mark.id)
        # A table that has finished has no mark. Its last messages get the same time to arrive.
        for table in self._hub.rooms.keys() - {mark.id for mark in (*marks, *overdue)}:
            if not self._hub.rooms[table].state.finished:
                self._hub.rooms[table].catch_up()
        # Nothing marks that someone came, left or asked on another node, so the tables are recounted in turn.
        if self._supervisor.nodes != self._nodes:
            self._to_recount, self._routine = deque(self._hub.rooms.values()), False
        elif len(self._supervisor.nodes) > 1 and not self._to_recount:
            self._to_recount, self._routine = deque(self._hub.rooms.values()), True
        most = (
            ROUTINE_RECOUNTS_AT_ONCE if self._routine and self._services.bus.connected else RECOUNTS_AT_ONCE
        )
        for _ in range(min(len(self._to_recount), most)):
            room = self._to_recount.popleft()
            self._supervisor.nudge(room.table.id)
            if room.sockets or room.crowd.seated or room.crowd.watching:
                room.recount()
        self._marks, self._nodes = marks, self._supervisor.nodes

    async def _each_socket(self, visit: Callable[[Viewer], None]) -> None:
        sockets = [socket for room in self._hub.every_room() for socket in room.sockets]
        for count, socket in enumerate(sockets, 1):
            visit(socket)
            if not count % WRITES_AT_ONCE:
                await asyncio.sleep(0.01)


async def _every(seconds: float, job: Callable[[], Awaitable[None]]) -> None:
    while True:
        await asyncio.sleep(seconds)
        try:
            await job()
        except Unavailable:
            pass
        except Exception:
            log.exception("upkeep_failed")
