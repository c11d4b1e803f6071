"""A supervisor and its dealers run here on real SQLite, with no server and no real waiting."""

import asyncio
import contextlib

import pytest

from baccarat.config import TableSettings
from baccarat.dealing.dealer import RETRY_SECONDS
from baccarat.dealing.supervisor import Supervisor
from baccarat.errors import Unavailable
from baccarat.game.state import TableState
from baccarat.store.db import leases
from baccarat.store.db.executor import Store
from baccarat.store.play import rounds, seats, tables
from tests.support.house import House
from tests.support.tournament import HandDealtTournament


class ManualTimer:
    """This timer reads the house's clock, and hands each wait to the test."""

    def __init__(self, house):
        self.house = house
        self.waits = asyncio.Queue()

    def start(self, not_before=0):
        self.house.now = max(self.house.now, not_before)
        return self.house.now

    def now_ms(self):
        return self.house.now

    async def wait(self, seconds, woken=None):
        woken = woken or asyncio.Event()
        self.waits.put_nowait((seconds, woken))
        await woken.wait()


class Node:
    """Each coroutine here returns once a dealer is waiting. `seconds` is the length of that wait."""

    def __init__(self, house, store):
        self.house, self.timer, self.events = house, ManualTimer(house), []
        self.supervisor = Supervisor(store, False, self._announce, lambda: self.timer, house.random_hex)
        self.announced_early = False

    def _announce(self, dealt):
        self.state = dealt.state
        self.events += filter(None, [dealt.event])
        saved = TableState.model_validate_json(self.house.read(tables.load, dealt.table).state)
        self.announced_early |= saved != dealt.state and saved.version <= dealt.state.version

    def share_out(self):
        self.supervisor.share_out(self.house.read(tables.marks))

    def seat(self, asked_deal=None, players=2):
        rows = [seats.SeatRow(player, 1, asked_deal, None) for player in range(players)]
        self.house.write(seats.save, [seats.Presence(self.supervisor.node, "main", 0, rows, [])])

    async def next_wait(self):
        self.seconds, self._woken = await self.timer.waits.get()

    async def nudge(self):
        self.supervisor.nudge("main")
        await self.next_wait()

    def end_wait(self):
        self.house.now += round(self.seconds * 1000)
        self._woken.set()

    async def until(self, phase):
        while self.state.phase != phase:
            self.end_wait()
            await self.next_wait()

    async def dealer_ends(self):
        await self.supervisor._dealers["main"].task


@contextlib.asynccontextmanager
async def running(house, until=None):
    store = Store(house.database, lambda: None)
    node = Node(house, store)
    try:
        async with asyncio.timeout(60):
            await node.supervisor.enrol()
            if until:
                node.seat()
            node.share_out()
            await node.next_wait()
            if until:
                await node.until(until)
            yield node
        assert not node.announced_early
    finally:
        await node.supervisor.close()
        await store.close()


pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def house(sqlite_url):
    opened = House(sqlite_url)
    opened.write(tables.create, TableSettings(id="main", betting_seconds=20, result_seconds=4))
    yield opened
    opened.database.close()


async def test_an_empty_table_sleeps_until_someone_comes_and_then_keeps_its_times(house):
    async with running(house) as node:
        assert (node.seconds, node.events) == (None, [])
        node.seat()
        await node.nudge()
        await node.until("result")
        await node.until("betting")
    types = [event.type for event in node.events if event.type != "card"]
    assert types[:3] == ["shoe_committed", "pledges_closed", "shoe_shuffled"]
    assert types[3:] == ["betting_opened", "betting_closed", "round_settled", "betting_opened"]
    assert node.events[4].now - node.events[3].now == 20_000
    assert node.events[-1].now - node.events[-2].now == 4000


@pytest.mark.parametrize(("players", "window_ms"), [(1, 1250), (2, 4000)])
async def test_pledges_close_when_they_said_and_sooner_for_a_lone_player(house, players, window_ms):
    async with running(house) as node:
        node.seat(players=players)
        await node.nudge()
        await node.until("betting")
    committed, closed = node.events[:2]
    assert committed.closes_at == closed.now == committed.now + window_ms


async def test_moves_that_are_due_together_share_a_commit_and_fail_together(house, monkeypatch):
    def fail(*_):
        raise Unavailable("the disk is full")

    settings = TableSettings(id="main", card_seconds=0)
    house.write(lambda connection: tables.change(connection, "main", settings=settings.model_dump_json()))
    async with running(house, until="betting") as node:
        told = len(node.events)
        with monkeypatch.context() as patch:
            patch.setattr(rounds, "settle_round", fail)
            node.end_wait()
            await node.next_wait()
        assert len(node.events) == told
        assert house.read(rounds.outcome, node.state.round.id) == ("open", "")
        await node.until("result")
    assert [event.seq for event in node.events] == list(range(1, len(node.events) + 1))
    assert house.problems() == []


async def test_a_nudge_keeps_the_deadline_unless_everyone_has_asked_to_deal(house):
    async with running(house, until="betting") as node:
        house.now += 5000
        await node.nudge()
        assert (node.state.phase, node.seconds) == ("betting", 15)
        node.seat(asked_deal=node.state.round.id)
        await node.nudge()
        assert node.state.phase == "dealing"


@pytest.mark.parametrize("phase", ["pledging", "betting"])
async def test_a_new_dealer_gives_an_open_window_its_whole_time_again(house, phase):
    async with running(house, until=phase) as first:
        house.now += 1000
    async with running(house) as second:
        assert (second.state.phase, second.seconds) == (phase, first.seconds)
        assert (second.state.shoe, second.state.round) == (first.state.shoe, first.state.round)


async def test_a_move_that_fails_is_not_announced_and_is_made_after_a_rest(house, monkeypatch):
    def fail(*_):
        raise Unavailable("the disk is full")

    async with running(house, until="dealing") as node:
        with monkeypatch.context() as patch:
            patch.setattr(tables, "save_state", fail)
            node.end_wait()
            await node.next_wait()
        assert (node.seconds, node.events[-1].type) == (RETRY_SECONDS, "betting_closed")
        await node.until("result")
    assert [event.seq for event in node.events] == list(range(1, len(node.events) + 1))


async def test_a_dealer_stops_when_another_has_claimed_its_table(house):
    async with running(house, until="betting") as node:
        house.write(leases.claim, "main", node.supervisor.node)
        node.end_wait()
        await node.dealer_ends()
        assert (node.supervisor.tables_dealt, node.events[-1].type) == (0, "betting_opened")


async def test_a_table_is_handed_to_another_node_only_once_its_round_is_paid(house):
    async with running(house, until="betting") as node:
        node.supervisor.nodes = ["another", node.supervisor.node]
        node.share_out()
        await node.next_wait()
        while not node.state.round.coup:
            node.end_wait()
            await node.next_wait()
        assert house.read(tables.marks)[0].dealer == node.supervisor.node
        node.end_wait()
        await node.dealer_ends()
        assert (node.events[-1].type, house.read(tables.marks)[0].dealer) == ("round_settled", None)
        node.share_out()
        assert node.supervisor.tables_dealt == 0


async def test_a_stages_tables_are_shared_evenly_and_stay_put_when_one_finishes(house):
    cup = HandDealtTournament(house, 8, stages=[{"hands": 1, "seats": 2, "advance": 1}, {"hands": 1}])
    store = Store(house.database, lambda: None)

    def shares():
        """Each node is new, so it shows the tables that it would choose."""
        chosen = []
        for index in range(2):
            supervisor = Node(house, store).supervisor
            supervisor.nodes = ["another"]
            supervisor.nodes.insert(index, supervisor.node)
            supervisor.share_out(house.read(tables.marks))
            chosen.append(set(supervisor._dealers) - {"main"})
            supervisor.stop_dealing()
        return chosen

    before = shares()
    assert [len(share) for share in before] == [2, 2]
    (first := cup.table(1)).finish()
    assert shares() == [share - {first.id} for share in before]
    await store.close()


async def test_a_node_that_was_struck_off_learns_so_at_its_next_renewal(house):
    async with running(house) as node:
        assert not await node.supervisor.renew()
        house.write(leases.leave, node.supervisor.node)
        assert [await node.supervisor.renew(), await node.supervisor.renew()] == [True, False]
