"""Who deals, and what happens when that changes."""

import pytest

from tests.support.bank import assert_sound, bank_config
from tests.support.bot import Bots
from tests.support.process import wait_for

ENDLESS_WINDOW = {"tables": [{"id": "main", "betting_seconds": 150}]}


def test_another_node_goes_on_with_the_same_round(start_cluster):
    cluster = start_cluster(ENDLESS_WINDOW, size=2)
    guest = cluster.nodes[0].guest()
    players = {node: node.connect(guest) for node in cluster.nodes}
    opened, _ = (player.until("betting_opened") for player in players.values())
    dealer = cluster.dealer()
    (heir,) = cluster.others(dealer)
    player = players[heir]
    player.bet(opened["round"], {"player": 300})
    ((fence,),) = cluster.query("SELECT fence FROM tables")

    dealer.kill()
    again = player.until("betting_opened")
    assert [again[key] for key in ("shoe", "round", "seal")] == [
        opened[key] for key in ("shoe", "round", "seal")
    ]
    assert cluster.dealer() is heir
    assert cluster.query("SELECT fence FROM tables")[0][0] > fence
    player.send("deal", round=opened["round"])
    payout = player.until("payout")
    assert (payout["round"], [bet["stake"] for bet in payout["bets"]]) == (opened["round"], [300])


def test_restarting_the_nodes_one_by_one_loses_no_round(start_cluster):
    cluster = start_cluster(bank_config(["main", "second"], betting_seconds=1))
    with Bots(cluster.nodes, 2, ["main", "second"]) as bots:
        for node in cluster.nodes:
            bots.until("bet_accepted")
            node.terminate()
            node.start()
        bots.until("payout")
        assert_sound(cluster.nodes[0], bots)
    ended = {event["shoe"] for bot in bots for event in bot.seen("shoe_revealed")}
    opened = {
        event["round"] for bot in bots for event in bot.seen("betting_opened") if event["shoe"] in ended
    }
    assert opened
    assert opened <= {id for (id,) in cluster.query("SELECT id FROM rounds WHERE status = 'settled'")}


@pytest.mark.parametrize(("first_has_bus", "second_has_bus"), [(False, False), (True, False), (False, True)])
def test_a_second_node_is_refused_unless_both_have_a_bus(
    serve, postgres_url, nats, first_has_bus, second_has_bus
):
    bus = ["--bus", nats.url]
    first = serve(ENDLESS_WINDOW, database=postgres_url, flags=bus if first_has_bus else [])
    second = serve(database=postgres_url, flags=bus if second_has_bus else [], wait=False)
    assert second.wait_for_exit() == 2
    (reason,) = second.output.splitlines()
    assert "another server is already running" in reason
    assert "--bus" in reason
    assert first.get("/api/tables/main").json()["betting_ms"] == 150_000


def test_a_node_that_was_given_up_for_dead_seats_its_players_again(start_cluster):
    cluster = start_cluster(ENDLESS_WINDOW, size=2)
    lost, other = cluster.nodes
    lost.connect(lost.guest())
    wait_for(lambda: cluster.query("SELECT * FROM seats"), "the player's seat")
    lost.to_database.cut()
    wait_for(lambda: not cluster.query("SELECT * FROM seats"), "the node to be struck off")
    watcher = other.connect()
    if watcher.snapshot["crowd"]["seated"]:
        watcher.until("crowd", seated=0)
    lost.to_database.mend(lambda sent: "lose_answer" if b"INSERT INTO nodes" in sent else None)
    wait_for(lambda: lost.to_database.commits_cut, "the node to rejoin without knowing it")
    wait_for(lambda: cluster.query("SELECT * FROM seats"), "the player's seat again")
    watcher.until("crowd", seated=1)


def test_tables_spread_to_a_node_that_joins_later(start_cluster):
    cluster = start_cluster(bank_config([f"table-{number}" for number in range(4)]), size=2)
    first, second = cluster.nodes
    second.terminate()
    wait_for(lambda: set(cluster.dealers().values()) == {first}, "one node to have every table")
    second.start()
    wait_for(lambda: list(cluster.dealers().values()).count(second) == 2, "an even share")
