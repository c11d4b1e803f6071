"""One table on this node: its sockets, and everything sent to them, in one order.

All that a socket is told about the table goes through the room's queue, so a snapshot can never
overtake an event or be overtaken by one.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pydantic_core import to_json

from baccarat.actions.services import Services
from baccarat.bus.messages import Chatted, Dealt
from baccarat.errors import Unavailable
from baccarat.game.facts import TableRecord
from baccarat.game.state import TableState
from baccarat.game.viewing import ServerFacts, TableView
from baccarat.live.addresses import Addresses
from baccarat.live.conversation import Conversation
from baccarat.live.fan_out import write_to_all
from baccarat.live.pacer import Pacer
from baccarat.live.player_sockets import PlayerSockets
from baccarat.live.presence import PresenceWriter
from baccarat.live.snapshots import Leaderboards, Snapshots
from baccarat.live.viewer import Viewer
from baccarat.live.websocket import frame, frame_of
from baccarat.protocol.club import ClubSettings
from baccarat.protocol.parts import Evening
from baccarat.protocol.socket import (
    BalanceChanged,
    BettingClosed,
    BettingOpened,
    ChatLine,
    RoundSettled,
    RoundVoided,
    Stalled,
    TableEvent,
    TurnBegan,
)
from baccarat.store import Connection
from baccarat.store.db import meta
from baccarat.store.host import club
from baccarat.store.people import chat
from baccarat.store.play import player_view, seats, tables, wins
from baccarat.store.queries import draws
from baccarat.store.tournament import heats

# The event loop gets a turn after this many writes, or this many snapshots.
WRITES_AT_ONCE = 500
SNAPSHOTS_AT_ONCE = 200
# One read serves this many who are joining, since on a busy node every read waits its turn.
JOINS_A_READ = 1000
RESULT_WAIT_SECONDS = 0.02
MAX_QUEUED = 100_000
CROWD_EVERY_SECONDS = 0.26
# A larger room hears of the crowd less often, so that counts and messages cost a fixed share of the time.
CROWD_MESSAGES_PER_SECOND = 4000
FULL_HOUSE = 10_000
# A room rests for this many times as long as its last count took, up to a limit.
REST_AFTER_COUNTING = 3
LONGEST_REST_SECONDS = 2.5

_PAYOUT = b'{"type":"payout","round":%b,"bets":%b,"balance":%d,"balance_version":%d}'
_CHANGE_LEADERBOARD = (BettingOpened, TurnBegan, BettingClosed, RoundSettled)

Queued = bytes | Dealt | Chatted | tuple[Viewer, bytes]


class Stored(NamedTuple):
    table: TableRecord
    chat: list[ChatLine]
    evening: Evening
    club: ClubSettings


def read_stored(connection: Connection, wanted: Sequence[str]) -> list[Stored | None]:
    """A stage's tables are all wanted at once. A table that does not exist is given as None."""
    records, lines = tables.load_some(connection, set(wanted)), chat.lines_at(connection, set(wanted))
    shared = meta.evening(connection), club.load(connection)
    found = {record.id: Stored(record, lines[record.id], *shared) for record in records}
    return [found.get(table) for table in wanted]


class Room(TableView):
    """`node` is this node's id. `on_progress` is called whenever the table may have moved on."""

    def __init__(
        self,
        stored: Stored,
        services: Services,
        node: str,
        players: PlayerSockets,
        on_progress: Callable[[], None],
    ) -> None:
        super().__init__(stored.table, stored.evening)
        self.club = stored.club
        self._services = services
        self._store = services.store
        self._players = players
        players.set_scope(self.table.id, self.table.scope)
        self._on_progress = on_progress
        self.chat = Conversation(stored.chat, self.table.changes, self.catch_up)
        self.seating = PresenceWriter(services, node, self.table.id, self.state.rounds_opened).seating
        self.sockets: dict[Viewer, None] = {}
        self._addresses = Addresses()
        self._queue: deque[Queued] = deque()
        self._joining: list[Viewer] = []
        self._refreshing: dict[Viewer, None] = {}
        self._behind = False
        self._state_unchanged = False
        self._sending = Pacer(self._send, lambda: 0)
        self._counting = Pacer(self._count_crowd, self._rest_from_counting)
        self._count_began = 0.0
        self._version_heard = 0

    @property
    def id(self) -> str:
        return self.table.id

    @property
    def locked_at(self) -> int | None:
        return self.table.locked_at

    @property
    def changes(self) -> int:
        return self.chat.changes

    @property
    def people(self) -> int:
        """Count this node's sockets, or if that is more, everyone on any node up to a `FULL_HOUSE`."""
        return max(len(self.sockets), min(self.crowd.seated + self.crowd.watching, FULL_HOUSE))

    def is_behind(self, mark: tables.TableMark) -> bool:
        return self.state.version < mark.state_version or self.changes < mark.changes

    def has_missed(self, mark: tables.TableMark) -> bool:
        """A step that waits in the queue is not missed, and reading the table again would only slow it."""
        return (
            max(self.state.version, self._version_heard) < mark.state_version or self.changes < mark.changes
        )

    def join(self, socket: Viewer) -> None:
        if not socket.gone:
            # The socket is listed at once, so that messages for its player wait behind the snapshot.
            self._players.add(socket)
            self._joining.append(socket)
            self._sending.ask()

    def leave(self, socket: Viewer) -> None:
        self._players.remove(socket)
        if socket in self.sockets:
            del self.sockets[socket]
            self._addresses.remove(socket)
            self.seating.depart(socket.player.key if socket.player else None)

    def players_elsewhere(self, address: str) -> int:
        """Count the players at other addresses. Those on other nodes count, as no address is shared."""
        return max(len(self.seating), self.crowd.seated) - self._addresses.accounts_at(address)

    def enqueue(self, item: Queued) -> None:
        """Queue a dealer's step, a change to the chat, frames for everyone, or frames for one socket."""
        if len(self._queue) >= MAX_QUEUED:
            self._queue.clear()
            self._behind = True
        if isinstance(item, Dealt):
            self._version_heard = item.state.version
        self._queue.append(item)
        self._sending.ask()

    def tell(self, socket: Viewer, frames: bytes) -> None:
        """Send a reply in its turn. It may overtake a broadcast that does not change the state."""
        if self._has_work or (self._sending.busy and not self._state_unchanged):
            self.enqueue((socket, frames))
        else:
            socket.write(frames)

    def refresh(self, socket: Viewer) -> None:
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
            # Something may have been half sent. Joining sockets are refused, so that they try again.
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
                self._on_progress()
            elif isinstance(item, Dealt):
                if not (event := self._apply(item)):
                    continue
                together += event
                if isinstance(item.event, RoundSettled) and item.players_paid:
                    await self._pay(together, item.event.round)
                    together = b""
                if drawn := await self._read_draw():
                    await self._broadcast(together)
                    together = b""
                    self._show_draw(drawn)
                if self.state.heat and isinstance(item.event, _CHANGE_LEADERBOARD):
                    await self._broadcast(together)
                    together = b""
                    await self._show_leaderboard(item.event)
            else:
                await self._broadcast(together)
                together = b""
                item[0].write(item[1])
                if not (count + 1) % WRITES_AT_ONCE:
                    await asyncio.sleep(0)
        self._state_unchanged = self.state is state
        try:
            await self._broadcast(together)
        finally:
            self._state_unchanged = False

    def _apply(self, dealt: Dealt) -> bytes:
        """Take a dealer's step. A late step is dropped, and after a gap every socket gets a snapshot."""
        if dealt.state.version <= self.state.version:
            return b""
        if dealt.event is None or dealt.state.version != self.state.version + 1:
            self._behind = True
            return b""
        self._move_to(dealt.state)
        if isinstance(dealt.event, RoundVoided):
            # The snapshot tells each player that their stake is back.
            self._refreshing = dict(self.sockets)
        return frame_of(dealt.event)

    def _move_to(self, state: TableState) -> None:
        before, self.state = self.state, state
        self._on_progress()
        if state.rounds_opened != before.rounds_opened or state.previous_shoe != before.previous_shoe:
            self.seating.move_to(state.rounds_opened)
            self.recount()
        elif state.phase == "result":
            self.recount()

    async def _reload(self) -> None:
        self._behind = False
        stored = await self._store.read.gather(read_stored, self.table.id)
        assert stored is not None
        self.table, self.chat.lines, self.evening, self.club = stored
        edited, self.chat.changes = self.table.changes != self.changes, self.table.changes
        self._move_to(TableState.model_validate_json(self.table.state))
        if edited:
            self.recount()
            for socket in [*self.sockets, *self._joining]:
                socket.review()
        self._refreshing = dict(self.sockets)
        await self._send_snapshots()

    async def _broadcast(self, frames: bytes) -> None:
        if frames:
            await self._in_slices(lambda sockets: write_to_all(sockets, frames))

    async def _pay(self, frames: bytes, round_id: str) -> None:
        """Send a result, with each player's payout in the same write."""
        paid = {row[0]: row for row in await self._store.read(player_view.payouts, round_id)}
        quoted = to_json(round_id)

        def send(socket: Viewer) -> None:
            if socket.player and (row := paid.get(socket.player.key)):
                socket.write(frames + frame(_PAYOUT % (quoted, row[1].encode(), row[2], row[3])))
            else:
                socket.write(frames)

        await self._to_each(send)
        for player, _, balance, version in paid.values():
            self._players.tell_balance(player, balance, version, except_at=self.table.id)

    async def _read_draw(self) -> draws.Drawn | None:
        """Return what drew the round, if the table is showing a blind round's result."""
        round_ = self.state.round
        if self.state.phase != "result" or round_ is None or round_.round_pledges_hash is None:
            return None
        return await self._store.read(draws.drawn, round_.id)

    def _show_draw(self, drawn: draws.Drawn) -> None:
        frames = frame_of(drawn.draw)
        for player in drawn.pledgers:
            for socket in self._players.of(player):
                if socket in self.sockets:
                    socket.write(frames)

    async def _show_leaderboard(self, event: TableEvent) -> None:
        """Follow an event at a tournament's table with its forfeits, and with the ranks as they now are."""
        self.recount()
        if isinstance(event, RoundSettled):
            for player, balance, version in await self._store.read(heats.forfeits, event.round):
                for socket in self._players.of(player):
                    if socket in self.sockets:
                        socket.write(frame_of(BalanceChanged(balance=balance, balance_version=version)))
                self._players.tell_balance(player, balance, version, except_at=self.table.id)
        if self.sockets and (boards := await self._leaderboards()):
            await self._to_each(lambda socket: socket.write(boards.frame_for(socket)))

    async def _leaderboards(self) -> Leaderboards | None:
        if self.state.heat is None:
            return None
        return Leaderboards(await self._store.read(heats.view, self.table.id, self.state))

    async def _to_each(self, send: Callable[[Viewer], None]) -> None:
        def send_each(sockets: list[Viewer]) -> None:
            for socket in sockets:
                send(socket)

        await self._in_slices(send_each)

    async def _in_slices(self, send: Callable[[list[Viewer]], None]) -> None:
        sockets = list(self.sockets)
        for start in range(0, len(sockets), WRITES_AT_ONCE):
            if start:
                await asyncio.sleep(0)
            send(sockets[start : start + WRITES_AT_ONCE])

    async def _send_snapshots(self) -> None:
        # A socket that has missed something must have its snapshot before any later event.
        refreshing, self._refreshing = list(self._refreshing), {}
        for start in range(0, len(refreshing), SNAPSHOTS_AT_ONCE):
            sockets = refreshing[start : start + SNAPSHOTS_AT_ONCE]
            snapshots = await self._snapshots(sockets)
            for socket in sockets:
                socket.write(snapshots.frame_for(socket))
        # Work for those who have given up would make the others wait, until they gave up too.
        self._joining = [socket for socket in self._joining if not socket.gone]
        if sockets := self._joining[:JOINS_A_READ]:
            snapshots = await self._snapshots(sockets)
            if self.paid_early(snapshots.own.values()):
                # The result is on its way. A player who joined first would see their payout early and twice.
                await asyncio.sleep(0 if self._queue else RESULT_WAIT_SECONDS)
                return
            del self._joining[: len(sockets)]
            for count, socket in enumerate(sockets, 1):
                self._seat(socket, snapshots)
                if not count % SNAPSHOTS_AT_ONCE:
                    await asyncio.sleep(0)

    async def _snapshots(self, sockets: list[Viewer]) -> Snapshots:
        players = [socket.player.key for socket in sockets if socket.player]
        if players:
            own = self.own_parts(await self._store.read(player_view.at_table, self.table.id, players))
        else:
            own = {}
            await asyncio.sleep(0)
        drawn = await self._read_draw() if any(you.round_pledge for you in own.values()) else None
        boards = await self._leaderboards()
        services = self._services
        server = ServerFacts(services.public_key, self.club.public(), self._store.stalled)
        return Snapshots(
            self.snapshot(services.clock(), self.chat.lines, server),
            own,
            frame_of(drawn.draw) if drawn else b"",
            boards,
        )

    def _seat(self, socket: Viewer, snapshots: Snapshots) -> None:
        if not self.admits(socket.key):
            socket.refuse(Unavailable())
        elif not socket.gone:
            socket.accept(snapshots.frame_for(socket))
            if snapshots.stalled != self._store.stalled:
                # The notice went only to those who were already seated.
                socket.write(frame_of(Stalled(stalled=self._store.stalled)))
            self.sockets[socket] = None
            self._addresses.add(socket)
            self.seating.arrive(socket.player.key if socket.player else None)

    def _rest_from_counting(self) -> float:
        """A node whose counts have to wait is overloaded, and counts less often."""
        waited = min(REST_AFTER_COUNTING * (time.monotonic() - self._count_began), LONGEST_REST_SECONDS)
        return max(CROWD_EVERY_SECONDS, self.people / CROWD_MESSAGES_PER_SECOND, waited)

    async def _count_crowd(self) -> None:
        self._count_began = time.monotonic()
        round_id = self.state.round.id if self.state.round else None
        # The database may be ahead of this room, and no win is told before its result.
        settled = self.state.phase == "result"
        if self.state.heat:
            crowd = await self._store.count(heats.crowd, self.table.id, self.state)
        else:
            crowd = await self._store.count(seats.crowd, self.table.id, round_id)
        if settled:
            crowd = await self._store.count(wins.added_to, crowd)
        if crowd != self.crowd:
            self.crowd = crowd
            self.enqueue(frame_of(crowd))
