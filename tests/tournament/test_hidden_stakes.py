"""Two runs differ only in one hidden stake, so all that anyone else receives must be the same in both."""

import asyncio
import json
import re
import shutil
from itertools import zip_longest

import httpx
import pytest
from websockets.protocol import Protocol, Side

from baccarat.api.app import create_app
from baccarat.config import Config
from baccarat.live import presence, room, tournament_room
from baccarat.live.handlers import Handlers
from baccarat.live.socket_limits import SocketLimits
from baccarat.live.viewer import NO_DESCRIPTOR
from baccarat.live.visitor import Site
from baccarat.node.node import Node
from baccarat.store.db import leases
from baccarat.store.people import players
from tests.support.house import House
from tests.support.tournament import HandDealtTournament

# These answers hold times taken or free disk space, or are the same for every server.
NOT_COMPARED = re.compile("/metrics|/api/console/setup|/api/learn|/api/drill|/api/lab|/sheet")


class Socket:
    """This `Viewer` notes each message under its own name."""

    key, address, barred, gone, stream = None, "home", None, False, False
    descriptor = NO_DESCRIPTOR

    def __init__(self, name, room, player, heard):
        self.name, self.room, self.table, self.heard = name, room, room.id, heard
        self.account = self.player = player
        self._parser = Protocol(Side.CLIENT)
        room.join(self)

    def write(self, frames):
        self._parser.receive_data(frames)
        self.heard += [(self.name, bytes(frame.data).decode()) for frame in self._parser.events_received()]

    accept = write

    def tell(self, frames):
        self.room.tell(self, frames)


async def run(url, cup, tokens, stakes):
    """Return what onlookers got while the first player's stakes were hidden, and what they got next."""
    house = cup.house = House(url, seed=1)
    house.write(leases.leave, house.node)
    node = Node(house.database, Config(), None)
    node.supervisor.stop_dealing()
    await node.start(lambda: house.now)
    house.node = node.supervisor.node
    handlers = Handlers(node.services, node.hub, SocketLimits(Config().limits, node.services.rates))
    app = create_app(node.services, node.hub, Site())
    table, received, heard = cup.table(), [], []

    async def settle():
        await node.store.write.idle.wait()
        await node.store.read.idle.wait()
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(others)
        received.extend(sorted(one for one in heard if one[0] != "bettor"))
        heard.clear()

    async def deal_until(type):
        while True:
            facts = house.read(table.writer.read_facts, table.state)
            dealt = house.write(table.writer.play, table.state, facts, table.due())
            table.state = dealt.state
            node.bus.publish(dealt)
            await settle()
            if dealt.event and dealt.event.type == type:
                return

    async def join(name, player, at=None):
        socket = Socket(name, at or node.hub.rooms[table.id], player, heard)
        await settle()
        return socket

    async def bet(socket, stakes, secret):
        message = {"type": "bet", "round": table.state.round.id, "revision": 1, "stakes": stakes}
        handlers.receive(socket, socket.room, json.dumps(message | {"secret": secret}).encode(), False)
        await settle()

    async def look_everywhere():
        await join("late watcher", None)
        await join("second tab", rival)
        ids = {"tables": table.id, "tournaments": cup.id, "rounds": table.state.round.id}
        ids |= {"shoes": table.state.shoe.id, "players": bettor.id}
        paths = [path for path, methods in app.openapi()["paths"].items() if "get" in methods]
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://home") as client:
            for path in (path for path in paths if not NOT_COMPARED.search(path)):
                filled = re.sub(r"(\w+)/\{\w+\}", lambda found: f"{found[1]}/{ids.get(found[1], 1)}", path)
                for token in (tokens[rival.key], tokens["host"]):
                    answer = await client.get(filled, headers={"authorization": f"Bearer {token}"})
                    received.append((filled, answer.status_code, answer.text))

    await deal_until("round_settled")
    in_turns = table.state.heat.betting == "turns"
    await deal_until("turn" if in_turns else "betting_opened")
    by_key = {player.key: player for player in cup.players}
    bettor, rival, _ = (by_key[key] for key in table.state.heat.order or by_key)
    node.hub.look_up(cup.id, True, lambda _: None)
    await settle()
    own, other = await join("bettor", bettor), await join("rival", rival)
    await join("watcher", None)
    await join("big screen", None, node.hub.tournaments[cup.id])
    await join("rival's page", rival, node.hub.tournaments[cup.id])
    await join("rival elsewhere", rival, node.hub.rooms["main"])
    await bet(own, stakes, True)
    if in_turns:
        await deal_until("turn")
    await bet(other, {"player": 2000}, False)
    if in_turns:
        await deal_until("turn")
    await look_everywhere()
    hidden = list(received)
    await deal_until("betting_closed")
    await node.stop()
    house.database.close()
    return hidden, received[len(hidden) :]


@pytest.mark.parametrize(("betting", "shoe"), [("together", "sealed"), ("turns", "blind")])
def test_a_hidden_stake_changes_nothing_that_an_onlooker_receives(tmp_path, monkeypatch, betting, shoe):
    monkeypatch.setattr(room, "CROWD_EVERY_SECONDS", 0)
    monkeypatch.setattr(presence, "SAVE_EVERY_SECONDS", 0)
    monkeypatch.setattr(tournament_room, "UPDATE_EVERY_SECONDS", 0)
    house = House(f"sqlite:///{tmp_path}/start.db")
    cup = HandDealtTournament(house, 3, betting=betting, setup={"shoe": shoe})
    tokens = {one.key: house.write(players.issue_token, one.key, "browser", house.now) for one in cup.players}
    tokens["host"] = house.write(players.issue_token, None, "host", house.now)
    house.write(Node(house.database, Config(), None)._set_up, house.now)
    house.database.close()

    def run_with(name, stakes):
        return asyncio.run(
            run(f"sqlite:///{shutil.copy(tmp_path / 'start.db', tmp_path / name)}", cup, tokens, stakes)
        )

    (hidden, shown), (also_hidden, also_shown) = (
        run_with("a.db", {}),
        run_with("b.db", {"banker": 7700, "tie": 1300}),
    )
    assert [pair for pair in zip_longest(hidden, also_hidden) if pair[0] != pair[1]] == []
    assert shown != also_shown
    assert any(name == "watcher" and '"banker":7700' in message for name, message in also_shown)
    answered = {one[0].rpartition("/")[2] for one in hidden if one[1] == 200}
    assert {"outcomes", "standings", "standings.csv", "chart", "tables", "players", "books"} <= answered
