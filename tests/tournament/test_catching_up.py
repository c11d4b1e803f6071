"""A node that finds a table finished in the database before the table's last messages have reached it."""

import asyncio
import json

import pytest

from baccarat.config import Config
from baccarat.live import presence, room
from baccarat.node.maintenance import Maintenance
from baccarat.node.node import Node
from baccarat.store.db import leases
from tests.support.house import House
from tests.support.tournament import HandDealtTournament
from tests.tournament.test_hidden_stakes import Socket


async def settle():
    while others := asyncio.all_tasks() - {asyncio.current_task()}:
        await asyncio.wait(others)


async def run(house, lost):
    """Return the types of the messages that a player got, and whether their room knows that it is over."""
    cup = HandDealtTournament(house, 2, stages=[{"hands": 1, "advance": 1}, {"hands": 1}])
    house.write(leases.leave, house.node)
    node = Node(house.database, Config(), None)
    node.supervisor.stop_dealing()
    await node.start(lambda: house.now)
    house.node = node.supervisor.node
    maintenance = Maintenance(node.services, node.hub, node.supervisor)
    maintenance.stop()
    table, heard, on_their_way = cup.table(), [], []
    Socket("player", node.hub.rooms[table.id], cup.players[0], heard)

    async def beat():
        await maintenance._catch_up()
        await settle()

    await beat()
    while not table.state.finished:
        facts = house.read(table.writer.read_facts, table.state)
        on_their_way.append(house.write(table.writer.play, table.state, facts, table.due()))
        table.state = on_their_way[-1].state
    await beat()
    for dealt in [] if lost else on_their_way:
        node.bus.publish(dealt)
        await settle()
    await beat()
    finished = node.hub.rooms[table.id].state.finished
    await node.stop()
    return {json.loads(message)["type"] for _, message in heard}, finished


@pytest.mark.parametrize("lost", [False, True])
def test_a_finished_tables_last_messages_have_one_beat_to_arrive(sqlite_url, monkeypatch, lost):
    monkeypatch.setattr(room, "CROWD_EVERY_SECONDS", 0)
    monkeypatch.setattr(presence, "SAVE_EVERY_SECONDS", 0)
    house = House(sqlite_url)
    types, finished = asyncio.run(run(house, lost))
    house.database.close()
    assert finished
    assert ({"round_settled", "balance", "shoe_revealed"} <= types) is not lost
