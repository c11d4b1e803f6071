from tests.support.dealer import REAL, SIX_CARDS, Pad
from tests.support.host import Host
from tests.support.process import wait_for


def test_a_pad_works_on_any_node_and_outlives_the_tables_own(start_cluster):
    cluster = start_cluster({"tables": [REAL]}, size=2)
    for node in cluster.nodes:
        wait_for(lambda node=node: "bus_up 1.0" in node.get("/metrics").text, "the bus")
    first = next(node for node in cluster.nodes if "/console#" in node.output)
    host, owner = Host(first), cluster.dealer()
    (other,) = cluster.others(owner)
    here, there = Pad(owner, host), Pad(other, host)
    ada = other.guest("Ada")
    socket = other.connect(ada)

    round = there.open()
    assert here.refusal("POST", "/tables/main/rounds") == "round_in_play"
    socket.bet(round, {"tie": 500})
    here.void(round)
    assert socket.until("snapshot", phase="waiting")["you"]["balance"] == 100_000
    round = there.open()
    socket.bet(round, {"banker": 1000})
    here.close(round)
    for count, pad in enumerate([there, here] * 2, 1):
        pad.enter(round, SIX_CARDS[:count])
    owner.kill()
    there.finish(round, SIX_CARDS)
    assert other.get("/api/me", ada).json()["balance"] == 100_950
    assert other.get("/api/console/books", host).json()["ok"]
