"""Three healthy nodes look like one server."""

import pytest

from tests.cluster.rig import Cluster
from tests.support.bank import assert_sound, bank_config
from tests.support.bot import Bots
from tests.support.process import wait_for

CONFIG = bank_config(["bots"], betting_seconds=1)
CONFIG["tables"] += [{"id": id, "betting_seconds": 170} for id in ("crowd", "chat", "left", "right", "host")]
for table in CONFIG["tables"]:
    table["max_bet"] = CONFIG["starting_balance"]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, postgres):
    with Cluster(tmp_path_factory.mktemp("cluster"), postgres, CONFIG) as running:
        yield running


def test_nodes_that_start_together_migrate_once_and_share_a_key(cluster):
    assert len(cluster.query("SELECT * FROM alembic_version")) == 1
    assert len({node.get("/api/server").json()["public_key"] for node in cluster.nodes}) == 1
    assert [node for node in cluster.nodes if "Traceback" in node.output] == []


def test_tables_spread_over_the_nodes(cluster):
    def shares():
        return [list(cluster.dealers().values()).count(node) for node in cluster.nodes]

    wait_for(lambda: shares() == [2, 2, 2], "two tables for each node")


def test_players_on_every_node_seed_one_shoe_and_see_one_game(cluster):
    with Bots(cluster.nodes, 3, ["bots"]) as bots:
        bots.until("payout")
        assert {bot.url for bot in bots} == {node.url for node in cluster.nodes}
        assert_sound(cluster.nodes[1], bots)
        wait_for(lambda: all(bot.seen("seed_accepted") for bot in bots), "a seed through every node")
    shoe = bots[0].seen("shoe_revealed")[0]["shoe"]
    assert len({node.get(f"/api/shoes/{shoe}/audit").raise_for_status().text for node in cluster.nodes}) == 1


def test_everyone_sees_the_same_players_and_stakes(cluster):
    guests = [node.guest(name) for node, name in zip(cluster.nodes, ["Ada", "Bo", "Cy"], strict=True)]
    sockets = [node.connect(guest, "crowd") for node, guest in zip(cluster.nodes, guests, strict=True)]
    for number, socket in enumerate(sockets, 1):
        socket.place({"banker": 100 * number})
    for socket in sockets:
        crowd = socket.until("crowd", seated=3, spots={"banker": {"stake": 600, "players": 3}})
        assert [seat["name"] for seat in crowd["players"]] == ["Cy", "Bo", "Ada"]
    sockets[2].close()
    sockets[0].until("crowd", seated=2)


def chat_of(socket, count):
    """The chat as a client holds it: a line that is long on its way comes in a snapshot."""
    lines = []
    while len(lines) < count:
        frame = socket.until("chat", "snapshot")
        lines = frame["chat"] if frame["type"] == "snapshot" else [*lines, frame]
    return lines


def test_everyone_sees_the_same_chat_in_the_same_order(cluster):
    sockets = [node.connect(node.guest(), "chat") for node in cluster.nodes]
    for number, socket in enumerate(sockets):
        socket.send("chat", text=f"From node {number}")
    heard = [chat_of(socket, len(sockets)) for socket in sockets]
    assert heard[0] == heard[1] == heard[2] == cluster.nodes[0].connect(table="chat").snapshot["chat"]
    sockets[0].send("react", emoji="🍀")
    assert sockets[2].until("reaction")["emoji"] == "🍀"


def test_one_balance_cannot_be_spent_on_two_nodes_at_once(cluster):
    first, second, third = cluster.nodes
    guest = first.guest()
    everything = third.get("/api/me", guest).json()["balance"]
    sockets = [first.connect(guest, "left"), second.connect(guest, "right")]
    rounds = [socket.place({})["round"] for socket in sockets]
    for revision in range(2, 12, 2):
        for socket, round in zip(sockets, rounds, strict=True):
            socket.send("bet", round=round, revision=revision, stakes={"player": everything})
        answers = [socket.until("bet_accepted", "bet_rejected") for socket in sockets]
        assert sorted(answer.get("code", "accepted") for answer in answers) == [
            "accepted",
            "insufficient_funds",
        ]
        assert third.get("/api/me", guest).json()["balance"] == 0
        for socket, round in zip(sockets, rounds, strict=True):
            socket.bet(round, {}, revision + 1)


def test_a_bet_reaches_the_player_on_other_nodes(cluster):
    first, second, third = cluster.nodes
    guest = first.guest()
    same_table, other_table = second.connect(guest, "left"), third.connect(guest, "right")
    accepted = first.connect(guest, "left").place({"tie": 500})
    assert same_table.until("bet_accepted") == accepted
    assert other_table.until("balance")["balance"] == accepted["balance"]
