"""A thousand small tables on one server, all started together: does each keep its clock?"""

import asyncio
import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from baccarat.config import TableSettings
from benchmarks.clients import sign_up
from benchmarks.party import Party, Played
from benchmarks.processes import Program, check_books, product, sqlite_in
from benchmarks.released import both_versions
from benchmarks.report import Report
from benchmarks.sizes import Sizes

_PLAYERS = 5
_ROUNDS = 3


class _Run(NamedTuple):
    parties: list[Party]
    rounds: list[Played]
    seconds: float
    cpu_seconds: float
    resident_kib: int


async def measure(sizes: Sizes, folder: Path, report: Report) -> None:
    versions = await both_versions(sizes)
    (old_folder := folder / "released").mkdir()
    before, now = await _run(sizes, old_folder, versions["1.0.0"]), await _run(sizes, folder, versions["now"])
    await check_books(sqlite_in(folder))
    clock = TableSettings.model_validate({"id": "any", **sizes.clock})
    found = []
    for version, run in (("now", now), ("1.0.0", before)):
        steps = [ms for party in run.parties for ms in _late(party, clock)]
        late = report.figure(f"A step, from due to its last player, {version}", "ms", steps)
        shuffles = [_shuffling(party) for party in run.parties]
        first = report.figure(f"From the close of pledges to the first window, {version}", "ms", shuffles)
        waits = [wait for one in run.rounds for wait in one.acknowledged_ms]
        report.figure(f"Bet to acknowledgement, {version}", "ms", waits)
        cost = report.figure(f"CPU a round, {version}", "ms", [1000 * run.cpu_seconds / len(run.rounds)])
        report.figure(f"Share of one core, {version}", "%", [100 * run.cpu_seconds / run.seconds])
        report.figure(f"Memory, {version}", "MiB", [run.resident_kib / 1024])
        found.append((late.most, first.most, cost.median))
    (latest, wait, cpu), (_, wait_before, cpu_before) = found
    report.target("The latest step, ms after it was due", latest, "at most", 1000)
    report.target(
        "The longest wait for a first window, as a share of 1.0.0", wait / wait_before, "at most", 0.25
    )
    report.target("CPU a round, as a share of 1.0.0", cpu / cpu_before, "at most", 0.4)
    report.target("Bets that missed their window", sum(one.missed for one in now.rounds), "at most", 0)


async def _run(sizes: Sizes, folder: Path, program: Program) -> _Run:
    names = [f"table-{number}" for number in range(sizes.tables)]
    async with product(folder, [{"id": name, **sizes.clock} for name in names], program=program) as server:
        tokens = await sign_up(server.port, _PLAYERS * sizes.tables)
        parties = [
            Party(name, tokens[at :: sizes.tables], hurry=sizes.hurry) for at, name in enumerate(names)
        ]
        await asyncio.gather(*(party.connect(server.port) for party in parties))
        await parties[0].next_window()
        began, used = time.perf_counter(), server.cpu_seconds
        played = await asyncio.gather(*(_play(party) for party in parties))
        seconds, used = time.perf_counter() - began, server.cpu_seconds - used
        rounds = [one for at_table in played for one in at_table]
        run = _Run(parties, rounds, seconds, used, server.resident_kib)
        for party in parties:
            party.leave()
    return run


async def _play(party: Party) -> list[Played]:
    return [await party.play() for _ in range(_ROUNDS)]


def _shuffling(party: Party) -> float:
    """Every table shuffles in the same moment. A window is never the shorter for it."""
    first = {one.event["type"]: one for one in reversed(party.sightings.values())}
    return float(first["betting_opened"].last_at_ms - first["shoe_committed"].event["closes_at"])


def _late(party: Party, clock: TableSettings) -> Iterator[float]:
    pauses = {
        "betting_closed": clock.card_seconds,
        "card": clock.card_seconds,
        "round_settled": clock.result_seconds,
    }
    for before, after in pairwise(party.sightings.values()):
        event = before.event
        if event["type"] in pauses:
            yield after.last_at_ms - event["now"] - 1000 * pauses[event["type"]]
        elif event["type"] == "betting_opened":
            # A window that the players cut short is not late.
            yield after.last_at_ms - min(event["closes_at"], after.event["now"])
