"""The bank test: bots bet on a cluster while a seeded schedule of faults is done to it."""

import random
import time
from collections import Counter

from tests.support.bank import bank_config, bets_in_doubt, find_problems, finish
from tests.support.bot import Bots

TABLES = ("main", "second", "third")
# With this cut card a shoe is about 43 rounds, so a long run meets faults in every phase of many shoes.
CONFIG = bank_config(
    TABLES, decks=6, cut_card=104, betting_seconds=0.8, card_seconds=0.08, result_seconds=0.2
)
CONFIG["tables"][-1]["shoe"] = "blind"
# Longer than a lease, so that a table changes hands.
LONG_SECONDS = 4.5


def _cut_commits(node, dice):
    node.to_database.at_commit = lambda _: dice.choice(["lose", "lose_answer", "lose_answer", None, None])


def _hold_a_commit(node, _):
    node.to_database.at_commit = lambda _: "hold"


# Each is done to a node that is dealing if there is one, but for the two that say otherwise.
NODE_FAULTS = {
    "kill a dealer": lambda node, _: node.kill(),
    "kill any node": lambda node, _: node.kill(),
    "freeze a dealer": lambda node, _: node.freeze(),
    "freeze any node": lambda node, _: node.freeze(),
    "SIGTERM a dealer": lambda node, _: node.child.terminate(),
    "cut commits": _cut_commits,
    "hold a commit": _hold_a_commit,
    "cut a node from PostgreSQL": lambda node, _: node.to_database.cut(),
    "cut a node from NATS": lambda node, _: node.to_bus.cut(),
    "delay a node's NATS": lambda node, _: node.to_bus.silence(),
}
SHARED_FAULTS = {
    "crash PostgreSQL": lambda cluster: cluster.postgres.stop(),
    "crash NATS": lambda cluster: cluster.nats.stop(),
}
FAULTS = [*NODE_FAULTS, *SHARED_FAULTS]


def schedule(count, seed):
    """Episodes of several faults at once, with their lengths. Every kind comes before any repeats."""
    dice = random.Random(seed)
    while count:
        names = dice.sample(FAULTS, min(count, len(FAULTS)))
        count -= len(names)
        while names:
            together, nodes_left = [], dice.randint(2, 3)
            while names and (nodes_left or names[0] in SHARED_FAULTS):
                nodes_left -= names[0] in NODE_FAULTS
                together.append(names.pop(0))
            yield together, LONG_SECONDS if dice.random() < 1 / 3 else dice.uniform(0.2, 2)


def episode(cluster, names, seconds, dice):
    """Do the faults, wait, and undo them."""
    dealing = set(cluster.dealers().values())
    spare = dice.sample(cluster.nodes, len(cluster.nodes))
    victims = {}
    for name in names:
        if name in SHARED_FAULTS:
            SHARED_FAULTS[name](cluster)
        else:
            victims[name] = next((node for node in spare if node in dealing or "any" in name), spare[0])
            spare.remove(victims[name])
            NODE_FAULTS[name](victims[name], random.Random(dice.random()))
    time.sleep(seconds)
    for program in (cluster.postgres, cluster.nats):
        if not program.running:
            program.start()
    for name, node in victims.items():
        node.to_database.mend()
        node.to_bus.mend()
        node.thaw()
        if name.startswith("SIGTERM"):
            node.wait_for_exit()
    ended = {node for name, node in victims.items() if name.startswith(("kill", "SIGTERM"))}
    for node in set(cluster.nodes) - ended:
        assert node.running, f"{node.folder.name} died of {names}:\n{node.output[-4000:]}"
    cluster.start_nodes()


def run(cluster, count, seed, report=print):
    """Returns the problems found, and the figures of the run."""
    dice = random.Random(seed)
    done = Counter()
    with Bots(cluster.nodes, 3, TABLES, seed) as bots:
        bots.until("bet_accepted")
        for names, seconds in schedule(count, seed):
            done.update(names)
            report(f"{done.total()}/{count}: {', '.join(names)} for {seconds:.1f} s")
            episode(cluster, names, seconds, dice)
            # Every table must come back by itself, for every player.
            bots.until("bet_accepted")
            time.sleep(dice.uniform(0, 1))
        finish(bots)
        problems = find_problems(cluster.nodes[0], bots)
    problems += [
        f"{node.folder.name} logged a traceback" for node in cluster.nodes if "Traceback" in node.output
    ]
    return problems, _figures(cluster, bots, done)


def _figures(cluster, bots, done):
    wagers = [wager for bot in bots for wager in bot.wagers]
    ((rounds, shoes, claims),) = cluster.query(
        """SELECT (SELECT count(*) FROM rounds WHERE status = 'settled'), (SELECT count(*) FROM audits),
                  (SELECT sum(fence)::int FROM tables)"""
    )
    ((pledges, seeds),) = cluster.query("SELECT count(*), count(seed) FROM round_pledges")
    return {
        "faults": dict(done),
        "commits cut": sum(node.to_database.commits_cut for node in cluster.nodes),
        "leases taken": claims,
        "rounds": rounds,
        "shoes audited": shoes,
        "seeds of blind rounds": seeds,
        "seeds missing": pledges - seeds,
        "bets": dict(Counter(wager.answer for wager in wagers)),
        "bets sent more than once": sum(wager.sends > 1 for wager in wagers),
        "bets in doubt": len(bets_in_doubt(bots)),
        "snapshots": sum(len(bot.seen("snapshot")) for bot in bots),
    }
