"""NATS may lose messages or be down."""

from tests.support.bank import assert_sound, bank_config
from tests.support.bot import Bots
from tests.support.process import wait_for


def payout_of(socket, round):
    """A round's payout, whether it comes by itself or in a snapshot."""
    while True:
        frame = socket.until("payout", "snapshot")
        paid = frame if frame["type"] == "payout" else frame["you"]["last_payout"]
        if paid and paid["round"] == round:
            return paid


def test_a_node_that_hears_nothing_catches_up_with_the_payout(start_cluster):
    cluster = start_cluster({"tables": [{"id": "main", "betting_seconds": 150, "result_seconds": 5}]}, size=2)
    guest = cluster.nodes[0].guest()
    players = {node: node.connect(guest) for node in cluster.nodes}
    opened, _ = (player.until("betting_opened") for player in players.values())
    (deaf,) = cluster.others(cluster.dealer())
    deaf.to_bus.cut()
    player = players[deaf]
    assert player.bet(opened["round"], {"banker": 100})["type"] == "bet_accepted"
    player.send("deal", round=opened["round"])
    paid = payout_of(player, opened["round"])
    assert paid["balance"] == deaf.get("/api/me", guest).json()["balance"]
    assert [bet["stake"] for bet in paid["bets"]] == [100]
    assert player.seen("card") == []


def test_play_goes_on_without_nats_and_events_flow_when_it_is_back(start_cluster):
    cluster = start_cluster(bank_config(betting_seconds=2), size=2)
    with Bots(cluster.nodes, 4) as bots:
        bots.until("bet_accepted")
        cluster.nats.stop()
        sockets = [node.connect(node.guest()) for node in cluster.nodes]
        for socket in sockets:
            answer = {}
            while answer.get("type") != "bet_accepted":
                window = socket.until("betting_opened", "snapshot")
                answer = socket.bet(window["round"] or "", {"player": 100})
            payout_of(socket, answer["round"])
            socket.close()
        cluster.nats.start()
        bots.until("card")
        assert_sound(cluster.nodes[0], bots)


def test_a_node_starts_while_nats_is_down(start_cluster):
    cluster = start_cluster(bank_config(betting_seconds=0.5), size=2)
    cluster.nats.stop()
    for node in cluster.nodes:
        node.stop()
    cluster.start_nodes()
    cluster.nats.start()
    sockets = [node.connect(node.guest()) for node in cluster.nodes]
    for socket in sockets:
        socket.until("card")


def test_a_balance_that_changed_off_the_bus_reaches_the_other_nodes(start_cluster):
    cluster = start_cluster({"tables": [{"id": "main", "betting_seconds": 150}]}, size=2)
    mute, hearing = cluster.nodes
    guest = mute.guest()
    betting = mute.connect(guest)
    round = betting.place({})["round"]
    elsewhere = hearing.connect(guest)
    mute.to_bus.cut()
    wait_for(lambda: "baccarat_bus_up 0.0" in mute.get("/metrics").text, "the node to miss NATS")
    accepted = betting.bet(round, {"tie": 500}, revision=2)
    mute.to_bus.mend()
    while elsewhere.until("snapshot")["you"]["balance"] != accepted["balance"]:
        pass
