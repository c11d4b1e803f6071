import pytest

from tests.cluster import nemesis
from tests.cluster.unfenced import take_the_fence_down
from tests.support.bank import assert_sound, bank_config, book_problems, event_problems, find_problems
from tests.support.bot import Bots, Wager
from tests.support.process import wait_for

CONFIG = bank_config(betting_seconds=0.8)


@pytest.mark.timeout(400)
def test_one_of_every_fault_loses_nothing(own_postgres, start_cluster):
    cluster = start_cluster(nemesis.CONFIG, own_postgres)
    problems, figures = nemesis.run(cluster, len(nemesis.FAULTS), seed=1)
    assert problems == []
    assert figures["faults"].keys() == set(nemesis.FAULTS)
    assert figures["bets sent more than once"] > 0
    assert figures["seeds of blind rounds"] > 0


def silence_the_dealer(cluster):
    """The dealer, once it has opened a window that no other node hears of. None if it hands over first."""
    dealer = cluster.dealer()
    dealer.to_bus.silence()
    with dealer.connect() as watcher:
        while cluster.dealer() is dealer:
            if watcher.until("betting_opened", "snapshot")["type"] == "betting_opened":
                return dealer
    dealer.to_bus.mend()
    return None


def wake_a_replaced_dealer(cluster, bots):
    """Freeze a dealer in an open window, with its latest events held up on their way to NATS.

    Once another has dealt and paid that round, let both go. Returns the node that was frozen.
    """
    bots.until("bet_accepted")
    dealer = wait_for(lambda: silence_the_dealer(cluster), "a dealer that keeps its table", timeout=120)
    dealer.freeze()
    with cluster.others(dealer)[0].connect() as watcher:
        watcher.until("round_settled")
        watcher.until("betting_opened")
    dealer.to_bus.mend()
    dealer.thaw()
    dealer.wait_until_ready()
    return dealer


def test_a_frozen_dealer_that_wakes_commits_nothing(start_cluster):
    cluster = start_cluster(CONFIG, size=2)
    with Bots(cluster.nodes, 4) as bots:

        def fenced():
            dealer = wake_a_replaced_dealer(cluster, bots)
            bots.until("payout")
            return "dealer_fenced" in dealer.output

        wait_for(fenced, "a dealer to run into the fence", timeout=120)
        assert_sound(cluster.nodes[0], bots)


def test_without_fencing_the_damage_is_caught(start_cluster):
    cluster = start_cluster(CONFIG, size=2, sabotage=take_the_fence_down)
    with Bots(cluster.nodes, 4) as bots:
        # A dealer that wakes may learn that it was replaced before its next write, and so do no harm.
        def damage():
            wake_a_replaced_dealer(cluster, bots)
            return book_problems(cluster.nodes[0]) + list(event_problems(bots))

        print(*wait_for(damage, "an unfenced dealer to do damage", timeout=120), sep="\n")


def test_each_kind_of_broken_promise_is_caught(serve):
    server = serve(CONFIG)
    with Bots([server], 2) as bots:
        bots.until("payout")
        assert_sound(server, bots)
    first, second = bots
    for wager in first.wagers:
        wager.answer = "stale"
    second.wagers.append(Wager(second.wagers[0].round, 99, {"tie": 4200}, sends=1, answer="accepted"))
    first.seen("card")[0]["card"] = "Xx"
    first.seen("payout")[0]["bets"][0]["returned"] += 1
    second.frames.remove(second.seen("betting_closed")[0])
    second.seen("shoe_revealed")[0]["server_seed"] = "0" * 64
    problems = "\n".join(find_problems(server, bots))
    for words in (
        "Bot 0 was settled for",
        "Bot 1 was settled for",
        "was each of",
        "is two events",
        "Bot 0 was told of",
        "Bot 1 got seq",
        "changed its server_seed",
    ):
        assert words in problems


def test_each_kind_of_broken_draw_is_caught(serve):
    server = serve(bank_config(shoe="blind", betting_seconds=0.8))
    with Bots([server], 1) as bots:
        bots.until("round_seed_accepted")
        assert_sound(server, bots)
    (bot,) = bots
    round = bot.seen("round_seed_accepted")[0]["round"]
    told = {frame["type"]: frame for frame in bot.frames if frame.get("round") == round}
    told["betting_closed"]["bets_hash"] = told["round_pledge_accepted"]["pledge"] = "0" * 64
    told["draw"]["player_seeds"], bot.round_seeds[round] = [], "0" * 64
    bot.frames.append(told["betting_opened"])
    problems = "\n".join(find_problems(server, bots))
    for words in ("locked in two ways", "opened again", "lost the pledge", "lost the seed", "drawn twice"):
        assert words in problems
