"""`baccarat simulate`, the whole command, against a tight loop in plain Python."""

import json
import os
import sys
import time
from pathlib import Path

from benchmarks.processes import BACCARAT, PEERS, run
from benchmarks.report import Report, require
from benchmarks.sizes import Sizes


async def measure(sizes: Sizes, folder: Path, report: Report) -> None:
    command = (*BACCARAT, "simulate", "--shoes", str(sizes.shoes), "--seed", "1", "--json")
    one_core = ("taskset", "--cpu-list", str(min(os.sched_getaffinity(0))))
    # The plain loop is slow and linear, so its repeats share the shoes between them.
    plain_loop = (sys.executable, str(PEERS / "plain_loop.py"), str(sizes.shoes // sizes.repeats))
    ours, alone, theirs, plain_hands = [], [], [], 0
    for _ in range(sizes.repeats):
        seconds, wins = await _timed(*command)
        ours.append(seconds)
        seconds, wins_alone = await _timed(*one_core, *command)
        alone.append(seconds)
        require(wins == wins_alone, f"one core gave {wins_alone}, and all of them {wins}")
        seconds, plain_wins = await _timed(*plain_loop)
        theirs.append(seconds * sizes.repeats)
        plain_hands += sum(plain_wins.values())
    require(abs(plain_hands / sum(wins.values()) - 1) < 0.02, "the plain loop deals another game")
    product = report.figure("Simulating: baccarat", "s", ours)
    report.figure("Simulating: baccarat on one core", "s", alone)
    peer = report.figure("Simulating: plain Python", "s", theirs)
    report.target("Simulating, times faster than plain Python", peer.median / product.median, "at least", 15)


async def _timed(*command: str) -> tuple[float, dict[str, int]]:
    began = time.perf_counter()
    output = await run(*command)
    return time.perf_counter() - began, json.loads(output)["wins"]
