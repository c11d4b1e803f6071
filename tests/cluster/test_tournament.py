"""A tournament on three nodes, whose players move between them while they fail."""

import random

import pytest

from tests.cluster import nemesis
from tests.support.host import Host, first_link
from tests.support.process import wait_for
from tests.support.tournament import played_by_entrants


@pytest.mark.timeout(400)
def test_a_tournament_goes_on_through_faults_and_seats_nobody_twice(start_cluster):
    cluster, dice = start_cluster(), random.Random(1)
    greeter = wait_for(lambda: [node for node in cluster.nodes if "/console#" in node.output], "a link")[0]
    host = Host(cluster.nodes[0], first_link(greeter))
    stages = [{"hands": 4, "seats": 2, "advance": 1}, {"hands": 3}]
    with played_by_entrants(cluster.nodes, host, 6, stages) as (_, entrants):
        wait_for(lambda: all(one.accepted for one in entrants), "everyone to bet")
        nemesis.episode(cluster, ["kill a dealer", "cut commits"], 1.5, dice)
        wait_for(lambda: cluster.query("SELECT 1 FROM tables WHERE finished"), "a heat to end", timeout=120)
        nemesis.episode(cluster, ["kill a dealer", "crash NATS"], 1.5, dice)
