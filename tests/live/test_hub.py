"""The hub, rooms and handlers in this process. The test makes the dealer's moves and turns the clock."""

import asyncio
import json

import pytest
from websockets.protocol import Protocol, Side

from baccarat.bus.messages import Chatted, Edited
from baccarat.config import Config, TableSettings
from baccarat.errors import Refused
from baccarat.fairness.shuffle import digest
from baccarat.live import hub as hub_module
from baccarat.live import room as room_module
from baccarat.live.handlers import Handlers
from baccarat.live.socket_limits import SocketLimits
from baccarat.live.viewer import NO_DESCRIPTOR
from baccarat.node.node import Node
from baccarat.store.db import leases
from baccarat.store.people import chat, house_players
from baccarat.store.play import tables
from tests.support import blind
from tests.support.house import House

pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend():
    return "asyncio"


class Socket:
    """This `Viewer` keeps what it is sent."""

    key, address, barred, gone, descriptor = None, "home", None, False, NO_DESCRIPTOR

    def __init__(self, room, handlers, player):
        self.room, self.table, self.handlers = room, room.table.id, handlers
        self.account = self.player = player
        self._inbox = asyncio.Queue()
        self._parser = Protocol(Side.CLIENT)

    def write(self, frames):
        self._parser.receive_data(frames)
        for frame in self._parser.events_received():
            self._inbox.put_nowait(json.loads(frame.data))

    accept = write

    def tell(self, frames):
        self.room.tell(self, frames)

    def review(self):
        pass

    def send(self, **message):
        self.handlers.receive(self, self.room, json.dumps(message).encode(), False)

    async def next(self, type=None):
        """Return the next message. Counts of the crowd come at any time, and are skipped unless asked for."""
        async with asyncio.timeout(10):
            while (message := await self._inbox.get())["type"] == "crowd" and type != "crowd":
                pass
        assert type in (None, message["type"])
        return message


class Rig:
    def __init__(self, house, node):
        self.house, self.hub, self.bus, self.store = house, node.hub, node.bus, node.store
        self.handlers = Handlers(node.services, node.hub, SocketLimits(Config().limits, node.services.rates))

    async def join(self, player=None, table="main"):
        socket = Socket(self.hub.room(table, None), self.handlers, player)
        socket.room.join(socket)
        socket.snapshot = await socket.next("snapshot")
        return socket

    def step(self):
        """Commit the dealer's next move, and return its announcement without publishing it."""
        table, house = self.table, self.house
        move = table.due()
        facts = house.read(table.writer.read_facts, table.state)
        dealt = house.write(table.writer.play, table.state, facts, move)
        table.state = dealt.state
        return dealt

    def deal_until(self, type):
        while True:
            self.bus.publish(dealt := self.step())
            if dealt.event and dealt.event.type == type:
                return dealt.event


@pytest.fixture
async def rig(sqlite_url):
    """Table `main` is taking bets, and `side` is waiting."""
    house = House(sqlite_url)
    house.write(leases.leave, house.node)
    node = Node(house.database, Config(tables=[TableSettings(id="side")]), None)
    node.supervisor.stop_dealing()
    await node.start(lambda: house.now)
    house.node = node.supervisor.node
    rig = Rig(house, node)
    rig.table = house.table()
    rig.round = rig.table.until("betting_opened").round
    await node.hub.find_tables()
    yield rig
    await node.stop()
    house.database.close()


async def test_a_snapshot_and_a_pong_tell_the_time_that_is_passed_in(rig):
    socket = await rig.join()
    assert (socket.snapshot["now"], socket.snapshot["round"]) == (rig.house.now, rig.round)
    rig.house.now += 1234
    socket.send(type="ping")
    assert (await socket.next("pong"))["now"] == rig.house.now


async def test_a_private_table_is_refused_like_one_that_does_not_exist(rig):
    rig.house.write(lambda connection: tables.change(connection, "side", code="sesame"))
    rig.bus.publish(Edited(table="side"))
    await rig.hub.caught_up("side")
    assert rig.hub.room("side", "sesame") is rig.hub.rooms["side"]
    for table in ("side", "nowhere"):
        with pytest.raises(Refused, match="There is no such table"):
            rig.hub.room(table, "wrong")


async def test_a_bet_reaches_its_players_sockets_and_no_others(rig):
    ada = rig.house.guest()
    first, second, elsewhere = await rig.join(ada), await rig.join(ada), await rig.join(ada, "side")
    watcher = await rig.join()
    first.send(type="bet", round=rig.round, revision=1, stakes={"banker": 2500})
    assert await first.next("bet_accepted") == await second.next()
    assert (await elsewhere.next("balance"))["balance"] == 97_500
    watcher.send(type="bet", round=rig.round, revision=1, stakes={"banker": 2500})
    assert (await watcher.next("bet_rejected"))["code"] == "not_signed_in"
    second.room.leave(second)
    assert rig.hub.players.of(ada.key) == (first, elsewhere)


async def test_a_payout_follows_its_result(rig):
    ada = rig.house.guest()
    socket = await rig.join(ada)
    rig.table.bet(ada, {"tie": 2500})
    rig.deal_until("round_settled")
    while (await socket.next())["type"] != "round_settled":
        pass
    assert (await socket.next("payout"))["balance"] == rig.house.balance(ada)


async def test_a_house_players_move_does_not_show_the_draw_again(rig):
    ada, house = rig.house.guest(), rig.house
    rig.table = house.table("blind", shoe="blind")
    rig.table.until("betting_opened")
    rig.table.bet(ada, {"tie": 2500})
    assert blind.pledge(rig.table, ada, digest("5e" * 32)) == "accepted"
    await rig.hub.find_tables()
    socket = await rig.join(ada, "blind")
    rig.deal_until("round_settled")
    while (await socket.next())["type"] != "draw":
        pass
    house.write(house_players.set_until, "blind", house.now)
    rig.bus.publish(moved := rig.step())
    assert moved.house_moved
    rig.deal_until("betting_opened")
    await socket.next("betting_opened")


@pytest.mark.parametrize("stalled", [True, False])
async def test_a_crowd_that_is_being_seated_hears_of_a_stall_and_of_its_end(rig, monkeypatch, stalled):
    monkeypatch.setattr(room_module, "SNAPSHOTS_AT_ONCE", 1)
    room = rig.hub.rooms["main"]
    first, second = (Socket(room, rig.handlers, None) for _ in range(2))

    def change():
        rig.store.stalled = stalled
        rig.hub.tell_stalled()

    def accept(frames):
        first.write(frames)
        asyncio.get_running_loop().call_soon(change)

    rig.store.stalled, first.accept = not stalled, accept
    room.join(first)
    room.join(second)
    for socket in (first, second):
        assert (await socket.next("snapshot"))["stalled"] is not stalled
        assert (await socket.next("stalled"))["stalled"] is stalled


async def test_a_socket_that_waits_for_its_snapshot_is_reviewed_when_the_lock_changes(rig):
    room, locks_seen = rig.hub.rooms["main"], []
    socket = Socket(room, rig.handlers, rig.house.guest())
    socket.review = lambda: locks_seen.append(room.locked_at)
    room.join(socket)
    rig.house.write(lambda connection: tables.change(connection, "main", locked_at=1))
    rig.bus.publish(Edited(table="main"))
    await socket.next("snapshot")
    assert locks_seen == [1]


async def test_a_late_step_is_dropped_and_a_gap_brings_a_snapshot(rig):
    socket = await rig.join()
    first = rig.step()
    rig.bus.publish(first)
    rig.bus.publish(first)
    second = rig.step()
    rig.bus.publish(second)
    assert [(await socket.next())["seq"] for _ in range(2)] == [first.state.seq, second.state.seq]
    rig.step()
    rig.bus.publish(last := rig.step())
    assert (await socket.next("snapshot"))["seq"] == last.state.seq


async def test_a_step_that_waits_in_the_queue_is_not_taken_for_lost(rig):
    room, step = rig.hub.rooms["main"], rig.step()
    (mark,) = [mark for mark in rig.house.read(tables.marks) if mark.id == "main"]
    assert room.has_missed(mark)
    rig.bus.publish(step)
    assert room.is_behind(mark)
    assert not room.has_missed(mark)


async def test_a_queue_that_overflows_is_replaced_by_a_snapshot(rig, monkeypatch):
    monkeypatch.setattr(room_module, "MAX_QUEUED", 2)
    socket = await rig.join()
    for _ in range(3):
        rig.bus.publish(last := rig.step())
    assert (await socket.next("snapshot"))["seq"] == last.state.seq


async def test_the_crowd_counts_a_player_once(rig):
    ada = rig.house.guest()
    await rig.join(ada)
    await rig.join(ada)
    watcher = await rig.join()
    crowd = watcher.snapshot["crowd"]
    while not crowd["watching"] or not crowd["seated"]:
        crowd = await watcher.next("crowd")
    assert [seat["id"] for seat in crowd["players"]] == [ada.id]
    assert crowd["seated"] == 1


@pytest.mark.parametrize("change", ["edit", "chat", "new table"])
async def test_caught_up_wakes_when_the_room_has_the_change(rig, monkeypatch, change):
    monkeypatch.setattr(hub_module, "CATCH_UP_SECONDS", 3600)
    house, message = rig.house, Edited(table="main")
    if change == "edit":
        house.write(tables.change_all)
        message = Edited(table=None)
    elif change == "chat":
        count, line = house.write(chat.say, "main", house.guest(), "hello", house.now)
        message = Chatted(table="main", change=count, message=line)
    else:
        house.write(tables.create, TableSettings(id="new"))
        message = Edited(table="new")
    waiting = asyncio.create_task(rig.hub.caught_up(message.table))
    # Reads are answered in order, so after two of them the task has read what it must wait for.
    for _ in range(2):
        await rig.store.read(tables.marks)
    assert not waiting.done()
    rig.bus.publish(message)
    await asyncio.wait_for(waiting, 10)
    stored = {mark.id: mark.changes for mark in house.read(tables.marks)}
    assert {table: room.changes for table, room in rig.hub.rooms.items()} == stored


async def test_caught_up_gives_up_quietly(rig, monkeypatch):
    monkeypatch.setattr(hub_module, "CATCH_UP_SECONDS", 0)
    before = rig.hub.rooms["main"].changes
    rig.house.write(tables.change_all)
    await asyncio.wait_for(rig.hub.caught_up("main"), 10)
    assert rig.hub.rooms["main"].changes == before
