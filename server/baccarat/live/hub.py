"""Every table's room on this node, and the delivery of the bus's messages to them."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from baccarat.bus import Bus, messages
from baccarat.dealing.supervisor import Supervisor
from baccarat.errors import no_such
from baccarat.live.pacer import Pacer
from baccarat.live.player_sockets import PlayerSockets
from baccarat.live.room import Room, Stored, read_stored
from baccarat.live.stream_viewer import StreamViewer
from baccarat.live.tournament_room import TournamentRoom
from baccarat.live.websocket import frame_of
from baccarat.protocol.socket import BetAccepted, HostActed, Stalled
from baccarat.store.db.executor import Store
from baccarat.store.db.schema import OWN_SCOPE
from baccarat.store.play import tables
from baccarat.store.tournament import tournaments
from baccarat.store.tournament.reports import WAITING_ROOM
from baccarat.store.tournament.stages import TABLE_ID
from baccarat.store.tournament.tournaments import TournamentRecord

# This many bets keep a message far below the 1 MB that NATS allows.
BETS_A_MESSAGE = 500
CATCH_UP_SECONDS = 3


class Hub:
    def __init__(
        self,
        store: Store,
        bus: Bus[messages.Message],
        supervisor: Supervisor,
        open_room: Callable[[Stored], Room],
        open_tournament: Callable[[TournamentRecord], TournamentRoom],
    ) -> None:
        self.rooms: dict[str, Room] = {}
        self.tournaments: dict[str, TournamentRoom] = {}
        self.players = PlayerSockets()
        self._store = store
        self._bus = bus
        self._supervisor = supervisor
        self._open_room = open_room
        self._open_tournament = open_tournament
        self._asked_for: set[str] = set()
        self._progress = asyncio.Event()
        self._bets_to_share: list[tuple[str, int, BetAccepted]] = []
        self._finding_tables = Pacer(self.find_tables, lambda: 0)

    def room(self, table: str, key: str | None) -> Room:
        """Return a table's room. A private table without its key is refused as if it did not exist."""
        room = self.rooms.get(table)
        if room is None or not room.admits(key):
            raise no_such("table")
        return room

    def look_up(
        self,
        name: str,
        is_tournament: bool,
        found: Callable[[Room | TournamentRoom | Exception | None], None],
    ) -> None:
        """Call back with a room, at once if it is open.

        The rooms of a tournament are opened when they are asked for, as a table may be finished or very new.
        """

        def read(stored: Stored | TournamentRecord | Exception | None) -> None:
            if isinstance(stored, Stored) and name not in self.rooms:
                self.rooms[name] = self._open_room(stored)
            elif isinstance(stored, TournamentRecord) and name not in self.tournaments:
                self.tournaments[name] = self._open_tournament(stored)
            room = (self.tournaments if is_tournament else self.rooms).get(name)
            if room is not None:
                self._asked_for.add(name)
            found(stored if isinstance(stored, Exception) else room)

        if is_tournament and name not in self.tournaments:
            self._store.read.submit(lambda connection, _: [tournaments.load(connection, name)], None, read)
        elif not is_tournament and name not in self.rooms and TABLE_ID.fullmatch(name):
            self._store.read.submit(read_stored, name, read)
        else:
            read(None)

    async def find(self, table: str) -> Room | None:
        """Return a table's room, whether or not it is private."""
        answers: asyncio.Queue[object] = asyncio.Queue()
        self.look_up(table, False, answers.put_nowait)
        if isinstance(answer := await answers.get(), Exception):
            raise answer
        return self.rooms.get(table)

    def close_unused(self) -> None:
        """Forget the empty rooms of tournaments that nobody has asked for since the last call."""
        asked, self._asked_for = self._asked_for, set()
        for name, room in list(self.rooms.items()):
            if room.state.finished and not room.sockets and name not in asked:
                self.players.set_scope(self.rooms.pop(name).id, OWN_SCOPE)
        for name, waiting in list(self.tournaments.items()):
            if waiting.is_empty and name not in asked:
                self.players.set_scope(self.tournaments.pop(name).id, OWN_SCOPE)

    def every_room(self) -> list[Room | TournamentRoom]:
        return [*self.rooms.values(), *self.tournaments.values()]

    async def find_tables(self) -> list[tables.TableMark]:
        """Open a room for each new table, and deal this node's share."""
        marks = await self._store.read(tables.marks)
        new = [self._store.read.gather(read_stored, mark.id) for mark in marks if mark.id not in self.rooms]
        for stored in await asyncio.gather(*new):
            if stored and stored.table.id not in self.rooms:
                self.rooms[stored.table.id] = self._open_room(stored)
        self._supervisor.share_out(marks)
        self.note_progress()
        return marks

    async def caught_up(self, table: str | None) -> None:
        """Wait until a table's room, or with None every room, has each change that is committed.

        The wait ends quietly after `CATCH_UP_SECONDS`, since the changes are safe in the database.
        """
        marks = [mark for mark in await self._store.read(tables.marks) if table in (None, mark.id)]
        with suppress(TimeoutError):
            async with asyncio.timeout(CATCH_UP_SECONDS):
                for mark in marks:
                    while mark.id not in self.rooms or self.rooms[mark.id].is_behind(mark):
                        await self._progress.wait()

    def deliver(self, message: messages.Message) -> None:
        match message:
            case messages.BetsTaken():
                for bet in message.bets:
                    self._tell_bet(*bet)
            case messages.ChipsMoved():
                self.players.tell_balance(message.player, message.balance, message.balance_version)
            case messages.PlayerChanged():
                for socket in self.players.of(message.player):
                    socket.review()
            case messages.Seeded():
                self._supervisor.nudge(message.table)
            case messages.TournamentChanged():
                self._tournament_changed(message)
            case messages.SeatsChanged() if message.table.startswith(WAITING_ROOM):
                self._refresh_tournament(message.table.removeprefix(WAITING_ROOM))
            case _ if message.table is None:
                for room in self.rooms.values():
                    self._deliver_to(room, message)
                if isinstance(message, messages.Edited):
                    # A tournament that has no table yet shows names too.
                    for tournament in self.tournaments.values():
                        tournament.refresh()
                    self._review_streams()
            case _ if message.table in self.rooms:
                self._deliver_to(self.rooms[message.table], message)
            case _:
                self._finding_tables.ask()

    def bet_taken(self, table: str, player: int, accepted: BetAccepted) -> None:
        """Tell the player's sockets on every node. The bets of one turn of the loop share a message."""
        self._tell_bet(table, player, accepted)
        if self._bus.connected:
            if not self._bets_to_share:
                asyncio.get_running_loop().call_soon(self._share_bets)
            self._bets_to_share.append((table, player, accepted))

    def tell_stalled(self) -> None:
        """Tell every socket directly, since the rooms' queues may themselves be waiting for the database."""
        notice = frame_of(Stalled(stalled=self._store.stalled))
        for room in self.rooms.values():
            for socket in list(room.sockets):
                socket.write(notice)

    def note_progress(self) -> None:
        """Wake the callers of `caught_up`, so that they look at the rooms again."""
        self._progress.set()
        self._progress.clear()

    def _review_streams(self) -> None:
        """A tournament's own room and its finished tables count no changes, so their streams are asked."""
        for room in self.every_room():
            for socket in list(room.sockets):
                if isinstance(socket, StreamViewer):
                    socket.review()

    def _refresh_tournament(self, tournament: str) -> None:
        if room := self.tournaments.get(tournament):
            room.refresh()

    def _tournament_changed(self, change: messages.TournamentChanged) -> None:
        self._refresh_tournament(change.tournament)
        if change.line is not None:
            self._finding_tables.ask()
            notice = frame_of(HostActed(entry=change.line))
            for room in self.rooms.values():
                if (heat := room.state.heat) and heat.tournament == change.tournament and not heat.finished:
                    self._deliver_to(room, messages.Edited(table=room.id))
                    room.enqueue(notice)

    def _deliver_to(self, room: Room, message: messages.Message) -> None:
        if room.state.heat and isinstance(message, messages.Dealt | messages.SeatsChanged | messages.Edited):
            self._refresh_tournament(room.state.heat.tournament)
        if isinstance(message, messages.Dealt) and message.state.finished:
            # The stage's last table has made those of the next.
            self._finding_tables.ask()
        if isinstance(message, messages.Dealt) and message.house_moved:
            room.recount()
        match message:
            case messages.Dealt() | messages.Chatted():
                room.enqueue(message)
            case messages.Broadcast():
                room.enqueue(frame_of(message.message))
            case messages.SeatsChanged():
                room.recount()
                self._supervisor.nudge(room.table.id)
            case messages.Edited():
                room.catch_up()
                self._supervisor.nudge(room.table.id)

    def _tell_bet(self, table: str, player: int, accepted: BetAccepted) -> None:
        if (room := self.rooms.get(table)) is not None:
            self.players.tell_bet(table, player, accepted)
            room.seating.act(player)
            room.recount()

    def _share_bets(self) -> None:
        bets, self._bets_to_share = self._bets_to_share, []
        for start in range(0, len(bets), BETS_A_MESSAGE):
            self._bus.tell_others(messages.BetsTaken(bets=bets[start : start + BETS_A_MESSAGE]))
