"""One running server: its store, bus, dealers and rooms, and the news that passes between them."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

import structlog
from pydantic import TypeAdapter

from baccarat import metrics
from baccarat.actions.pledgers import Pledgers
from baccarat.actions.rates import Rates
from baccarat.bus import Bus, messages
from baccarat.clock import now_ms
from baccarat.config import Config
from baccarat.dealing.supervisor import BEAT_SECONDS, Supervisor
from baccarat.errors import Refused, Unavailable
from baccarat.fairness.signing import new_signing_key, public_key_of
from baccarat.live.pacer import Pacer
from baccarat.live.room import Room, read_stored
from baccarat.live.socket_limits import SocketLimits
from baccarat.live.visitor import Site
from baccarat.live.websocket import frame_of
from baccarat.protocol.parts import Evening
from baccarat.protocol.socket import BalanceChanged, BetAccepted, RoundSettled, ShoeRevealed, Stalled
from baccarat.store import Connection
from baccarat.store.db import meta
from baccarat.store.db.database import Database
from baccarat.store.db.executor import Store
from baccarat.store.play import tables

if TYPE_CHECKING:
    from baccarat.live.table_socket import TableSocket

# Keeps a message far below the 1 MB that NATS allows.
BETS_A_MESSAGE = 500
START_RETRIES = 4

Answer = TypeVar("Answer")

log = structlog.get_logger()


def no_such(what: str) -> Refused:
    """The one answer for what does not exist and for what is private."""
    return Refused("not_found", f"There is no such {what}.", 404)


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
        self.store = Store(database, self._on_stall)
        self.bus: Bus[messages.News] = Bus(TypeAdapter(messages.News), self._deliver)
        self.supervisor = Supervisor(self.store, bus_url is not None, self._announce)
        self.rates = Rates()
        self.socket_limits = SocketLimits(config.limits, self.rates)
        self.pledgers = Pledgers()
        self.rooms: dict[str, Room] = {}
        self._bus_url = bus_url
        self._sockets_of: dict[int, tuple[TableSocket, ...]] = {}
        self._bets_to_share: list[tuple[str, int, BetAccepted]] = []
        self._finding_tables = Pacer(self.find_tables, lambda: 0)

    async def start(self) -> None:
        await with_patience(self.supervisor.enrol)
        self.signing_key = await with_patience(lambda: self.store.write(self._set_up))
        self.public_key = public_key_of(self.signing_key)
        if self._bus_url is not None:
            await self.bus.link(self._bus_url, f"baccarat.{self.public_key[:16]}", self._catch_all_up)
            log.info("node_joined", node=self.supervisor.node, nodes=len(self.supervisor.nodes))
        await with_patience(self.find_tables)
        metrics.sockets.set_function(lambda: sum(len(room.sockets) for room in self.rooms.values()))
        metrics.tables_dealt.set_function(lambda: self.supervisor.tables_dealt)
        metrics.database_up.set_function(lambda: not self.store.stalled)
        metrics.bus_up.set_function(lambda: self.bus.connected)

    async def stop(self) -> None:
        await self.supervisor.close()
        await self.bus.close()
        await self.store.close()

    def room(self, table: str, key: str | None) -> Room:
        room = self.rooms.get(table)
        if room is None or not room.admits(key):
            raise no_such("table")
        return room

    async def find_tables(self) -> list[tables.TableMark]:
        """Open a room for each new table, and deal this node's share."""
        marks = await self.store.read(tables.marks)
        new = [self.store.read(read_stored, mark.id) for mark in marks if mark.id not in self.rooms]
        for stored in await asyncio.gather(*new):
            if stored.table.id not in self.rooms:
                self.rooms[stored.table.id] = Room(self, stored)
        self.supervisor.share_out(marks)
        return marks

    def sockets_open(self, account: int) -> int:
        return len(self._sockets_of.get(account, ()))

    def enlist(self, socket: "TableSocket") -> None:
        if socket.account is not None:
            self._sockets_of[socket.account.key] = (*self._sockets_of.get(socket.account.key, ()), socket)

    def unlist(self, socket: "TableSocket") -> None:
        if socket.account is not None:
            key = socket.account.key
            if others := tuple(other for other in self._sockets_of.pop(key, ()) if other is not socket):
                self._sockets_of[key] = others

    def bet_taken(self, table: str, player: int, accepted: BetAccepted) -> None:
        self._tell_bet(table, player, accepted)
        if self.bus.connected:
            if not self._bets_to_share:
                asyncio.get_running_loop().call_soon(self._share_bets)
            self._bets_to_share.append((table, player, accepted))

    def tell_balance(self, player: int, balance: int, version: int, except_in: Room | None = None) -> None:
        notice = b""
        for socket in self._sockets_of.get(player, ()):
            if socket.room is not except_in:
                notice = notice or frame_of(BalanceChanged(balance=balance, balance_version=version))
                socket.room.tell(socket, notice)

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

    def _deliver(self, item: messages.News) -> None:
        match item:
            case messages.BetsTaken():
                for bet in item.bets:
                    self._tell_bet(*bet)
            case messages.ChipsMoved():
                self.tell_balance(item.player, item.balance, item.balance_version)
            case messages.PlayerChanged():
                for socket in self._sockets_of.get(item.player, ()):
                    socket.review()
            case _ if item.table is None:
                for room in self.rooms.values():
                    self._deliver_to(room, item)
            case _ if item.table in self.rooms:
                self._deliver_to(self.rooms[item.table], item)
            case _:
                self._finding_tables.ask()

    def _deliver_to(self, room: Room, item: messages.News) -> None:
        match item:
            case messages.Dealt() | messages.Chatted():
                room.hear(item)
            case messages.Aside():
                room.hear(frame_of(item.message))
            case messages.Stirred():
                room.recount()
                self.supervisor.nudge(room.table.id)
            case messages.Edited():
                room.catch_up()
                self.supervisor.nudge(room.table.id)

    def _tell_bet(self, table: str, player: int, accepted: BetAccepted) -> None:
        if (room := self.rooms.get(table)) is None:
            return
        notice = b""
        for socket in self._sockets_of.get(player, ()):
            if socket.room is room:
                notice = notice or frame_of(accepted)
                room.tell(socket, notice)
        self.tell_balance(player, accepted.balance, accepted.balance_version, except_in=room)
        room.seating.act(player)
        room.recount()

    def _share_bets(self) -> None:
        bets, self._bets_to_share = self._bets_to_share, []
        for start in range(0, len(bets), BETS_A_MESSAGE):
            self.bus.tell_others(messages.BetsTaken(bets=bets[start : start + BETS_A_MESSAGE]))

    def _on_stall(self) -> None:
        # Not through the rooms' queues, which may themselves be waiting for the database.
        notice = frame_of(Stalled(stalled=self.store.stalled))
        for room in self.rooms.values():
            for socket in list(room.sockets):
                socket.write(notice)
