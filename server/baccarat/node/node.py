"""One running server: its store, bus, dealers and rooms, and the news that passes between them."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import structlog
from pydantic import TypeAdapter

from baccarat import metrics
from baccarat.actions.pledgers import Pledgers
from baccarat.actions.rates import Rates
from baccarat.actions.services import Services
from baccarat.bus import Bus, messages
from baccarat.clock import now_ms
from baccarat.config import Config
from baccarat.dealing.supervisor import BEAT_SECONDS, Supervisor
from baccarat.errors import Unavailable
from baccarat.fairness.signing import new_signing_key, public_key_of
from baccarat.live.hub import Hub
from baccarat.live.room import Room
from baccarat.live.socket_limits import SocketLimits
from baccarat.live.visitor import Site
from baccarat.protocol.parts import Evening
from baccarat.protocol.socket import RoundSettled, ShoeRevealed
from baccarat.store import Connection
from baccarat.store.db import meta
from baccarat.store.db.database import Database
from baccarat.store.db.executor import Store
from baccarat.store.play import tables

START_RETRIES = 4

Answer = TypeVar("Answer")

log = structlog.get_logger()


async def with_patience(step: Callable[[], Awaitable[Answer]]) -> Answer:
    """The database has just been reached, so one failed transaction is no reason not to start."""
    for _ in range(START_RETRIES):
        with suppress(Unavailable):
            return await step()
        await asyncio.sleep(BEAT_SECONDS)
    return await step()


class Node:
    signing_key: str
    public_key: str

    def __init__(self, database: Database, config: Config, site: Site, bus_url: str | None) -> None:
        self.config = config
        self.site = site
        self.store = Store(database, lambda: self.hub.tell_stalled())
        self.bus: Bus[messages.News] = Bus(
            TypeAdapter(messages.News), lambda message: self.hub.deliver(message)
        )
        self.supervisor = Supervisor(self.store, bus_url is not None, self._announce)
        self.rates = Rates()
        self.socket_limits = SocketLimits(config.limits, self.rates)
        self.pledgers = Pledgers()
        self.hub: Hub = Hub(self.store, self.bus, self.supervisor, lambda stored: Room(self, stored))
        self.rooms, self.room, self.find_tables = self.hub.rooms, self.hub.room, self.hub.find_tables
        self._bus_url = bus_url

    async def start(self) -> None:
        await with_patience(self.supervisor.enrol)
        self.signing_key = await with_patience(lambda: self.store.write(self._set_up))
        self.public_key = public_key_of(self.signing_key)
        keys = (self.signing_key, self.public_key)
        self.services = Services(self.store, self.bus, self.config, self.rates, self.hub.caught_up, *keys)
        if self._bus_url is not None:
            await self.bus.link(self._bus_url, f"baccarat.{self.public_key[:16]}", self._catch_all_up)
            log.info("node_joined", node=self.supervisor.node, nodes=len(self.supervisor.nodes))
        await with_patience(self.hub.find_tables)
        metrics.sockets.set_function(lambda: sum(len(room.sockets) for room in self.rooms.values()))
        metrics.tables_dealt.set_function(lambda: self.supervisor.tables_dealt)
        metrics.database_up.set_function(lambda: not self.store.stalled)
        metrics.bus_up.set_function(lambda: self.bus.connected)

    async def stop(self) -> None:
        await self.supervisor.close()
        await self.bus.close()
        await self.store.close()

    def _set_up(self, connection: Connection) -> str:
        tables.apply_config(connection, self.config.tables)
        meta.keep_first(connection, "evening", Evening(started_at=now_ms()).model_dump_json())
        return meta.keep_first(connection, "signing_key", new_signing_key())

    def _catch_all_up(self) -> None:
        """While this node was off the bus, it missed the others' news and they missed its own."""
        self.bus.publish(messages.Edited(table=None))

    def _announce(self, dealt: messages.Dealt) -> None:
        self.bus.publish(dealt)
        if isinstance(dealt.event, RoundSettled):
            metrics.rounds.inc()
        elif isinstance(dealt.event, ShoeRevealed):
            log.info("shoe_revealed", table=dealt.table, shoe=dealt.event.shoe, ended=dealt.event.ended)
