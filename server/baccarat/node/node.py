"""The wiring of one server: its store, bus, dealers and rooms, and the order in which they start."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import structlog
from pydantic import TypeAdapter

from baccarat import metrics
from baccarat.actions import club
from baccarat.actions.rates import Rates
from baccarat.actions.services import Services
from baccarat.bus import Bus, messages
from baccarat.clock import now_ms
from baccarat.config import Config
from baccarat.dealing.supervisor import BEAT_SECONDS, Supervisor
from baccarat.errors import Unavailable
from baccarat.fairness.signing import new_signing_key, public_key_of
from baccarat.live.hub import Hub
from baccarat.live.room import Room, Stored
from baccarat.live.tournament_room import TournamentRoom
from baccarat.protocol.parts import Evening
from baccarat.protocol.socket import RoundSettled, ShoeRevealed
from baccarat.store import Connection
from baccarat.store.admin.backup_folder import BackupFolder
from baccarat.store.db import meta
from baccarat.store.db.database import Database
from baccarat.store.db.executor import Store
from baccarat.store.play import tables
from baccarat.store.tournament.tournaments import TournamentRecord

START_RETRIES = 4

Answer = TypeVar("Answer")

log = structlog.get_logger()


async def with_retries(step: Callable[[], Awaitable[Answer]]) -> Answer:
    """Run a step of start-up. The database has just been reached, so one failure is no reason to give up."""
    for _ in range(START_RETRIES):
        with suppress(Unavailable):
            return await step()
        await asyncio.sleep(BEAT_SECONDS)
    return await step()


class Node:
    """`services` holds the signing key, which is in the database, so it exists only after `start`."""

    services: Services

    def __init__(
        self, database: Database, config: Config, bus_url: str | None, backups: BackupFolder | None = None
    ) -> None:
        self.store = Store(database, lambda: self.hub.tell_stalled())
        self.bus: Bus[messages.Message] = Bus(
            TypeAdapter(messages.Message), lambda sent: self.hub.deliver(sent)
        )
        self.supervisor = Supervisor(self.store, bus_url is not None, self._announce)
        self.hub: Hub = Hub(self.store, self.bus, self.supervisor, self._open_room, self._open_tournament)
        self._config = config
        self._bus_url = bus_url
        self._backups = backups

    async def start(self, clock: Callable[[], int] = now_ms) -> None:
        await with_retries(self.supervisor.enrol)
        signing_key = await with_retries(lambda: self.store.write(self._set_up, clock()))
        public_key = public_key_of(signing_key)
        self.services = Services(
            self.store,
            self.bus,
            self._config,
            Rates(),
            self.hub.caught_up,
            signing_key,
            public_key,
            clock,
            self._backups,
        )
        if self._bus_url is not None:
            await self.bus.link(self._bus_url, f"baccarat.{public_key[:16]}", self._catch_all_up)
            log.info("node_joined", node=self.supervisor.node, nodes=len(self.supervisor.nodes))
        await with_retries(self.hub.find_tables)
        metrics.sockets.set_function(lambda: sum(len(room.sockets) for room in self.hub.every_room()))
        metrics.tables_dealt.set_function(lambda: self.supervisor.tables_dealt)
        metrics.database_up.set_function(lambda: not self.store.stalled)
        metrics.bus_up.set_function(lambda: self.bus.connected)

    async def stop(self) -> None:
        await self.supervisor.close()
        await self.bus.close()
        await self.store.close()

    def _set_up(self, connection: Connection, now: int) -> str:
        tables.apply_config(connection, self._config.tables)
        club.apply_config(connection, self._config, now)
        meta.keep_first(connection, "evening", Evening(started_at=now).model_dump_json())
        return meta.keep_first(connection, "signing_key", new_signing_key())

    def _open_room(self, stored: Stored) -> Room:
        return Room(stored, self.services, self.supervisor.node, self.hub.players, self.hub.note_progress)

    def _open_tournament(self, record: TournamentRecord) -> TournamentRoom:
        return TournamentRoom(record, self.services, self.supervisor.node, self.hub.players)

    def _catch_all_up(self) -> None:
        """While this node was off the bus, it missed the others' messages and they missed its own."""
        self.bus.publish(messages.Edited(table=None))

    def _announce(self, dealt: messages.Dealt) -> None:
        self.bus.publish(dealt)
        if isinstance(dealt.event, RoundSettled):
            metrics.rounds.inc()
        elif isinstance(dealt.event, ShoeRevealed):
            log.info("shoe_revealed", table=dealt.table, shoe=dealt.event.shoe, ended=dealt.event.ended)
