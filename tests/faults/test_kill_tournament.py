"""A tournament on a real server that is killed in a turn, and as each table ends."""

from tests.support.host import Host
from tests.support.process import wait_for
from tests.support.tournament import played_by_entrants


def test_kills_in_a_turn_and_between_stages_lose_nothing(server):
    stages = [{"hands": 2, "seats": 2, "advance": 1}, {"hands": 2}]
    with played_by_entrants([server], Host(server), 4, stages) as (_, entrants):
        wait_for(lambda: any(one.accepted for one in entrants), "a bet")
        server.restart()
        # The reveal of a stage's last shoe is the move before the one that seats the next stage.
        wait_for(lambda: server.output.count('"shoe_revealed"') >= 2, "the heats to end", timeout=90)
        server.restart()
