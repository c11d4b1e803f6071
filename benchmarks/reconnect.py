"""A full house loses its sockets as a window opens, and all come back at once. Another table plays on."""

import asyncio
import time
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

from benchmarks.clients import sign_up
from benchmarks.holds import Holds, with_timer
from benchmarks.party import Party
from benchmarks.processes import Server, check_books, product, sqlite_in
from benchmarks.released import both_versions
from benchmarks.report import Report
from benchmarks.sizes import Sizes

_MOST_TIMES = 3
_STEP_SECONDS = 0.25
_STEPS = ("betting_seconds", "card_seconds", "result_seconds", "shuffle_seconds")
_HELD, _LATE, _BACK = "The event loop's longest hold", "The other table's latest step", "All are back"
_UNITS = {_HELD: "ms", _LATE: "ms", _BACK: "s", "CPU a player": "µs", "Bets that missed the window": "bets"}


async def measure(sizes: Sizes, folder: Path, report: Report) -> None:
    tables: list[dict[str, object]] = [
        {"id": "main", "card_seconds": 0.2, "result_seconds": 2, "shuffle_seconds": 3, **sizes.clock},
        {"id": "other", **dict.fromkeys(_STEPS, _STEP_SECONDS)},
    ]
    programs, tokens = await both_versions(sizes), list[str]()
    # The release goes first, and only once. The checkout then takes over its database, and so its guests.
    for version, times in (("1.0.0", 1), ("now", min(sizes.repeats, _MOST_TIMES))):
        found: defaultdict[str, list[float]] = defaultdict(list)
        async with product(folder, tables, program=with_timer(programs[version])) as server:
            holds = Holds(server)
            tokens = tokens or await sign_up(server.port, sizes.players + 1)
            house, other = Party("main", tokens[1:], hurry=True), Party("other", tokens[:1], hurry=False)
            await other.connect(server.port)
            await house.connect(server.port)
            for _ in range(times):
                for name, value in zip(_UNITS, await _come_back(server, holds, house, other), strict=True):
                    found[name].append(value)
            house.leave()
            other.leave()
        worst = {name: report.figure(f"{name}: {version}", _UNITS[name], found[name]).most for name in found}
    await check_books(sqlite_in(folder))
    report.target(f"{_HELD}, ms", worst[_HELD], "at most", 100)
    report.target(f"{_LATE}, ms", worst[_LATE], "at most", 1000 * _STEP_SECONDS)
    report.target(f"{_BACK}, s", worst[_BACK], "at most", house.window["betting_ms"] / 1000)
    report.target("Bets that missed the window", worst["Bets that missed the window"], "at most", 0)


async def _come_back(server: Server, holds: Holds, house: Party, other: Party) -> tuple[float, ...]:
    """Return one figure for each of `_UNITS`."""
    await house.next_window()
    began, used, first_step = time.monotonic(), server.cpu_seconds, max(other.sightings)
    for player in house.players:
        player.close()
    await house.connect(server.port)
    seconds, used = time.monotonic() - began, server.cpu_seconds - used
    # The last seats are still to be saved and counted.
    await asyncio.sleep(4 * _STEP_SECONDS)
    held = holds.longest_ms(began)
    steps = [one.event["now"] for seq, one in other.sightings.items() if seq >= first_step]
    longest = max(later - earlier for earlier, later in pairwise([*steps, 1000 * time.time()]))
    played = await house.play()
    return held, longest - 1000 * _STEP_SECONDS, seconds, 1e6 * used / len(house.players), played.missed
