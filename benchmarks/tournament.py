"""A large field plays heats of ten and a final. Is every bet settled, and does any message grow?"""

import asyncio
import time
from pathlib import Path

from benchmarks.clients import sign_up, until
from benchmarks.entrants import Entrant, Tally, Tournament
from benchmarks.processes import check_books, product, sqlite_in
from benchmarks.report import Report, require
from benchmarks.sizes import Sizes

_HANDS = (5, 5)
_SETUP = {"betting_ms": 600_000, "card_ms": 100, "result_ms": 1000, "shuffle_ms": 8000}
# The largest message is a leaderboard of 24 rows, whatever the field.
_MOST_BYTES = 8000


async def measure(sizes: Sizes, folder: Path, report: Report) -> None:
    tally = Tally(think_seconds=0, hurry=True)
    async with product(folder, [{"id": "main"}]) as server:
        ports = [server.port]
        tournament = Tournament(ports)
        setup = _SETUP | ({"card_ms": 0, "result_ms": 0, "shuffle_ms": 500} if sizes.hurry else {})
        await tournament.create(sqlite_in(folder), _HANDS, setup)
        tokens = await sign_up(server.port, sizes.entrants)
        entering = await tournament.enter(tokens)
        entrants = [Entrant(token, ports, tally) for token in tokens]
        for entrant in entrants:
            entrant.stay(ports, f"/ws{tournament.path}")
        await until(lambda: all(entrant.latest for entrant in entrants), "the waiting room")
        began, used = time.perf_counter(), server.cpu_seconds
        await tournament.start()
        starting = time.perf_counter() - began
        await until(lambda: all(entrant.seat.open for entrant in entrants), "everyone to be seated")
        seating = time.perf_counter() - began
        await until(lambda: entrants[0].latest["tournament"]["stage"] == 2, "the final")
        await until(lambda: entrants[0].latest["tournament"]["status"] == "finished", "the end")
        seconds, used = time.perf_counter() - began, server.cpu_seconds - used
        require(not any(entrant.drops or entrant.seat.drops for entrant in entrants), "a socket was lost")
        for entrant in entrants:
            entrant.leave()
        settled = await asyncio.to_thread(tournament.audited_bets)
    await check_books(sqlite_in(folder))
    require(tally.accepted, "nobody bet")
    report.figure("An entry", "ms", entering)
    report.figure("The start, to its answer", "ms", [1000 * starting])
    report.figure("The start, to the last player at their table", "ms", [1000 * seating])
    report.figure("Bet to acknowledgement", "ms", tally.acknowledged_ms)
    report.figure("From the start to the end", "s", [seconds])
    report.figure("Server's CPU in that time", "s", [used])
    for kind in ("tournament", "leaderboard", "snapshot", "crowd"):
        report.figure(f"The largest {kind} message", "bytes", [tally.largest[kind]])
    report.target("Accepted bets that are in no audit file", len(tally.accepted - settled), "at most", 0)
    report.target("Bets that missed their window", tally.refused, "at most", 0)
    report.target("The largest message, bytes", max(tally.largest.values()), "at most", _MOST_BYTES)
