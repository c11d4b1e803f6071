import pytest

from tests.cluster import nemesis
from tests.cluster.unfenced import take_the_fence_down
from tests.support.bank import assert_sound, bank_config, book_problems, event_problems
from tests.support.bot import Bots
from tests.support.process import wait_for


@pytest.mark.timeout(400)
def test_one_of_every_fault_loses_nothing(own_postgres, start_cluster):
    cluster = start_cluster(nemesis.CONFIG, own_postgres)
    problems, figures = nemesis.run(cluster, len(nemesis.FAULTS), seed=1)
    assert problems == []
    assert figures["faults"].keys() == set(nemesis.FAULTS)
    assert figures["bets sent more than once"] > 0


def wake_a_replaced_dealer(cluster, bots):
    """Freeze the dealer in an open window, and thaw it once another has dealt and paid that round."""
    bots.until("bet_accepted")
    dealer = cluster.dealer()
    dealer.freeze()
    watcher = cluster.others(dealer)[0].connect()
    watcher.until("round_settled")
    watcher.until("betting_opened")
    dealer.thaw()
    dealer.wait_until_ready()


def test_a_frozen_dealer_that_wakes_commits_nothing(start_cluster):
    cluster = start_cluster(bank_config(), size=2)
    with Bots(cluster.nodes, 4) as bots:
        wake_a_replaced_dealer(cluster, bots)
        bots.until("payout")
        assert_sound(cluster.nodes[0], bots)


def test_without_fencing_the_damage_is_caught(start_cluster):
    cluster = start_cluster(bank_config(), size=2, sabotage=take_the_fence_down)
    with Bots(cluster.nodes, 4) as bots:
        # A dealer that wakes may learn that it was replaced before its next write, and so do no harm.
        def damage():
            wake_a_replaced_dealer(cluster, bots)
            return book_problems(cluster.nodes[0]) + list(event_problems(bots))

        print(*wait_for(damage, "an unfenced dealer to do damage", timeout=120), sep="\n")
