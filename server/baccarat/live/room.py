"""One table on this node: its sockets, and everything sent to them, in one order.

All that a socket is told about the table goes through the room's queue, so a snapshot can never
overtake an event or be overtaken by one.
"""

import asyncio
import hmac
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from pydantic_core import to_json

from baccarat.bus.messages import Chatted, Dealt
from baccarat.errors import Unavailable
from baccarat.game.facts import TableRecord
from baccarat.game.state import TableState, Terms
from baccarat.live.conversation import Conversation
from baccarat.live.pacer import Pacer
from baccarat.live.seating import Seating
from baccarat.live.snapshots import Board, Snapshots
from baccarat.live.websocket import frame, frame_of
from baccarat.protocol.parts import Evening
from baccarat.protocol.socket import ChatLine, Crowd, RoundSettled
from baccarat.rules.bets import Rules
from baccarat.store import Connection
from baccarat.store.db import meta
from baccarat.store.people import chat
from baccarat.store.play import player_view, seats, tables

if TYPE_CHECKING:
    from baccarat.live.table_socket import TableSocket
    from baccarat.node.node import Node

# The event loop gets a turn after this many writes, or this many snapshots.
WRITES_AT_ONCE = 500
SNAPSHOTS_AT_ONCE = 200
RESULT_WAIT_SECONDS = 0.02
MAX_QUEUED = 100_000
CROWD_EVERY_SECONDS = 0.26
# A larger room hears of the crowd less often, so that this news costs a fixed share of the time.
CROWD_MESSAGES_PER_SECOND = 4000

_PAYOUT = b'{"type":"payout","round":%b,"bets":%b,"balance":%d,"balance_version":%d}'


class Stored(NamedTuple):
    table: TableRecord
    chat: list[ChatLine]
    evening: Evening


def read_stored(connection: Connection, table: str) -> Stored:
    return Stored(tables.load(connection, table), chat.lines(connection, table), meta.evening(connection))


class Room:
    def __init__(self, node: "Node", stored: Stored) -> None:
        self.node = node
        self.table, self.evening = stored.table, stored.evening
        self.state = TableState.model_validate_json(self.table.state)
        self.chat = Conversation(stored.chat, self.table.changes, self.catch_up)
        self.crowd = Crowd()
        self.board = Board()
        self.seating = Seating(self)
        self.sockets: dict[TableSocket, None] = {}
        self._queue: deque[bytes | Dealt | Chatted | tuple[TableSocket, bytes]] = deque()
        self._joining: list[TableSocket] = []
        self._refreshing: dict[TableSocket, None] = {}
        self._behind = False
        self._only_news = False
        self._sending = Pacer(self._send, lambda: 0)
        self._counting = Pacer(
            self._count_crowd, lambda: max(CROWD_EVERY_SECONDS, len(self.sockets) / CROWD_MESSAGES_PER_SECOND)
        )

    @property
    def changes(self) -> int:
        return self.chat.changes

    @property
    def terms(self) -> Terms:
        """The limits and times of the round in play, or else of the next."""
        return self.state.terms if self.state.round else Terms.of(self.table.settings)

    @property
    def rules(self) -> Rules:
        return self.state.shoe.rules if self.state.shoe else self.table.settings.rules

    def admits(self, key: str | None) -> bool:
        code = self.table.code
        return code is None or hmac.compare_digest(code.encode(), (key or "").encode(errors="replace"))

    def join(self, socket: "TableSocket") -> None:
        if not socket.gone:
            # Listed from now, so that what is said to its player meanwhile waits behind the snapshot.
            self.node.hub.players.add(socket)
            self._joining.append(socket)
            self._sending.ask()

    def leave(self, socket: "TableSocket") -> None:
        self.node.hub.players.remove(socket)
        if socket in self.sockets:
            del self.sockets[socket]
            self.seating.depart(socket.player.key if socket.player else None)

    def hear(self, item: "bytes | Dealt | Chatted | tuple[TableSocket, bytes]") -> None:
        """Queue news of the table, a frame for everyone, or a frame for one socket."""
        if len(self._queue) >= MAX_QUEUED:
            self._queue.clear()
            self._behind = True
        self._queue.append(item)
        self._sending.ask()

    def tell(self, socket: "TableSocket", frames: bytes) -> None:
        """Send a reply in its turn. It may overtake passing news, which takes a large room a while."""
        if self._has_work or (self._sending.busy and not self._only_news):
            self.hear((socket, frames))
        else:
            socket.write(frames)

    def refresh(self, socket: "TableSocket") -> None:
        """Give one socket a new snapshot, after its player's name or standing has changed."""
        self._refreshing[socket] = None
        self._sending.ask()
        self.recount()

    def catch_up(self) -> None:
        """Read the table again, and give every socket a snapshot."""
        self._behind = True
        self._sending.ask()

    def recount(self) -> None:
        self._counting.ask()

    @property
    def _has_work(self) -> bool:
        return bool(self._behind or self._queue or self._joining or self._refreshing)

    async def _send(self) -> None:
        try:
            while self._has_work:
                if self._behind:
                    await self._reload()
                await self._send_queued()
                await self._send_snapshots()
        except Exception:
            # Something may have been half sent. Joiners are turned away, to try again.
            self._behind = True
            for socket in self._joining:
                socket.refuse(Unavailable())
            self._joining.clear()
            raise

    async def _send_queued(self) -> None:
        together, state = b"", self.state
        for count in range(len(self._queue)):
            if self._behind or not self._queue:
                break
            item = self._queue.popleft()
            if isinstance(item, bytes):
                together += item
            elif isinstance(item, Chatted):
                together += self.chat.add(item)
                self.node.hub.note_progress()
            elif isinstance(item, Dealt):
                together += self._apply(item)
                if (
                    together
                    and isinstance(item.event, RoundSettled)
                    and item.players_paid
                    and self.state is item.state
                ):
                    await self._pay(together, item.event.round)
                    together = b""
            else:
                await self._broadcast(together)
                together = b""
                item[0].write(item[1])
                if not (count + 1) % WRITES_AT_ONCE:
                    await asyncio.sleep(0)
        self._only_news = self.state is state
        try:
            await self._broadcast(together)
        finally:
            self._only_news = False

    def _apply(self, dealt: Dealt) -> bytes:
        """Take a dealer's step. One that is late is dropped, and one that leaves a gap means snapshots."""
        if dealt.state.version <= self.state.version:
            return b""
        if dealt.event is None or dealt.state.version != self.state.version + 1:
            self._behind = True
            return b""
        self._move_to(dealt.state)
        return frame_of(dealt.event)

    def _move_to(self, state: TableState) -> None:
        before, self.state = self.state, state
        if state.rounds_opened != before.rounds_opened or state.previous_shoe != before.previous_shoe:
            self.seating.unseat_the_idle()
            self.recount()

    async def _reload(self) -> None:
        self._behind = False
        self.table, self.chat.lines, self.evening = await self.node.store.read(read_stored, self.table.id)
        edited, self.chat.changes = self.table.changes != self.changes, self.table.changes
        self._move_to(TableState.model_validate_json(self.table.state))
        self.node.hub.note_progress()
        if edited:
            for socket in list(self.sockets):
                socket.review()
        self._refreshing = dict(self.sockets)
        await self._send_snapshots()

    async def _broadcast(self, frames: bytes) -> None:
        if frames:
            await self._to_each(lambda socket: socket.write(frames))

    async def _pay(self, frames: bytes, round_id: str) -> None:
        """Send a result, with each player's payout in the same write."""
        paid = {row[0]: row for row in await self.node.store.read(player_view.payouts, round_id)}
        quoted = to_json(round_id)

        def send(socket: "TableSocket") -> None:
            if socket.player and (row := paid.get(socket.player.key)):
                socket.write(frames + frame(_PAYOUT % (quoted, row[1].encode(), row[2], row[3])))
            else:
                socket.write(frames)

        await self._to_each(send)
        for player, _, balance, version in paid.values():
            self.node.hub.players.tell_balance(player, balance, version, except_at=self.table.id)

    async def _to_each(self, send: Callable[["TableSocket"], None]) -> None:
        sockets = list(self.sockets)
        for start in range(0, len(sockets), WRITES_AT_ONCE):
            if start:
                await asyncio.sleep(0)
            for socket in sockets[start : start + WRITES_AT_ONCE]:
                send(socket)

    async def _send_snapshots(self) -> None:
        # A socket that has missed something must have its snapshot before any later event.
        refreshing, self._refreshing = list(self._refreshing), {}
        for start in range(0, len(refreshing), SNAPSHOTS_AT_ONCE):
            sockets = refreshing[start : start + SNAPSHOTS_AT_ONCE]
            snapshots = await self._snapshots(sockets)
            for socket in sockets:
                socket.write(snapshots.frame_for(socket))
        if sockets := self._joining[:SNAPSHOTS_AT_ONCE]:
            snapshots = await self._snapshots(sockets)
            if snapshots.paid_already:
                # The result is on its way to this room. They would see their payout before it, and twice.
                await asyncio.sleep(0 if self._queue else RESULT_WAIT_SECONDS)
                return
            del self._joining[: len(sockets)]
            for socket in sockets:
                self._seat(socket, snapshots)

    async def _snapshots(self, sockets: list["TableSocket"]) -> Snapshots:
        players = [socket.player.key for socket in sockets if socket.player]
        if not players:
            await asyncio.sleep(0)
            return Snapshots(self, player_view.PlayerViews(None, None, {}))
        return Snapshots(self, await self.node.store.read(player_view.at_table, self.table.id, players))

    def _seat(self, socket: "TableSocket", snapshots: Snapshots) -> None:
        if not self.admits(socket.key):
            socket.refuse(Unavailable())
        elif not socket.gone:
            socket.accept(snapshots.frame_for(socket))
            self.sockets[socket] = None
            self.seating.arrive(socket.player.key if socket.player else None)

    async def _count_crowd(self) -> None:
        round_id = self.state.round.id if self.state.round else None
        crowd = await self.node.store.read(seats.crowd, self.table.id, round_id)
        if crowd != self.crowd:
            self.crowd = crowd
            self.hear(frame_of(crowd))
