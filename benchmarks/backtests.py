"""`baccarat backtest`, the whole command, against a tight loop in plain Python.

Times are the processor's, summed over all threads, so more cores and a busy machine change little.
"""

import json
import resource
import sys
from pathlib import Path

from benchmarks.processes import BACCARAT, PEERS, run
from benchmarks.report import Report, require
from benchmarks.sizes import Sizes

HANDS = 200
# No session loses this many chips, so every run plays all of its hands.
BANKROLL = 1_000_000
PLAIN_LOOP = PEERS / "plain_backtest.py"


async def measure(sizes: Sizes, folder: Path, report: Report) -> None:
    sessions = sizes.backtest_hands // HANDS
    # The two slow programs are linear, so their repeats share the sessions between them.
    share = sessions // sizes.repeats
    backtest = (*BACCARAT, "backtest", "--bankroll", str(BANKROLL), "--seed", "1", "--json", "--sessions")
    commands = {
        "martingale": (sessions, (*backtest, str(sessions), "martingale")),
        "labouchere": (sessions, (*backtest, str(sessions), "labouchere")),
        "a user's martingale": (share, (*backtest, str(share), f"{PLAIN_LOOP}:martingale")),
        "plain Python": (share, (sys.executable, str(PLAIN_LOOP), str(share), str(HANDS), f"{BANKROLL}00")),
    }
    samples: dict[str, list[float]] = {name: [] for name in commands}
    wagered = {}
    for _ in range(sizes.repeats):
        for name, (played, command) in commands.items():
            before = _children_seconds()
            found = json.loads(await run(*command))
            samples[name].append((_children_seconds() - before) * sessions / played)
            require(found["hands"] == played * HANDS, f"{name} played {found['hands']} hands")
            wagered[name] = found["wagered"] / found["hands"]
    for name in ("a user's martingale", "plain Python"):
        require(abs(wagered[name] / wagered["martingale"] - 1) < 0.2, f"{name} bets by another system")
    martingale, labouchere, own, peer = (
        report.figure(f"Backtest: {name}", "CPU s", seconds).median for name, seconds in samples.items()
    )
    report.target("Built-in martingale, times faster than plain Python", peer / martingale, "at least", 10)
    report.target("Built-in labouchere, times faster than plain Python", peer / labouchere, "at least", 10)
    report.target("A user's strategy, times as long as plain Python", own / peer, "at most", 2)


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
