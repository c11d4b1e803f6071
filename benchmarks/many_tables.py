"""A thousand small tables on one server, all started together: does each keep its clock?"""

import asyncio
import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from baccarat.config import TableSettings
from benchmarks.clients import sign_up
from benchmarks.party import Party, Played
from benchmarks.processes import check_books, product, sqlite_in
from benchmarks.report import Report
from benchmarks.sizes import Sizes

_PLAYERS = 5
_ROUNDS = 4


async def measure(sizes: Sizes, folder: Path, report: Report) -> None:
    names = [f"table-{number}" for number in range(sizes.tables)]
    async with product(folder, [{"id": name, **sizes.clock} for name in names]) as server:
        tokens = await sign_up(server.port, _PLAYERS * sizes.tables)
        parties = [
            Party(name, tokens[at :: sizes.tables], hurry=sizes.hurry) for at, name in enumerate(names)
        ]
        await asyncio.gather(*(party.connect(server.port) for party in parties))
        await parties[0].next_window()
        began, used = time.perf_counter(), server.cpu_seconds
        played = await asyncio.gather(*(_play(party) for party in parties))
        seconds, used = time.perf_counter() - began, server.cpu_seconds - used
        memory = server.resident_kib / 1024
        for party in parties:
            party.leave()
    await check_books(sqlite_in(folder))
    rounds = [one for at_table in played for one in at_table]
    clock = TableSettings.model_validate({"id": "any", **sizes.clock})
    late = report.figure(
        "A step, from due to its last player", "ms", [ms for p in parties for ms in _late(p, clock)]
    )
    report.figure(
        "A new shoe, from the close of pledges to its first window",
        "ms",
        [_shuffling(one) for one in parties],
    )
    report.figure("Bet to acknowledgement", "ms", [wait for one in rounds for wait in one.acknowledged_ms])
    report.figure("Server's CPU a round", "ms", [1000 * used / len(rounds)])
    report.figure("Server's share of one core", "%", [100 * used / seconds])
    report.figure("Server's memory", "MiB", [memory])
    report.target("The latest step, ms after it was due", late.most, "at most", 1000)
    report.target("Bets that missed their window", sum(one.missed for one in rounds), "at most", 0)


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
