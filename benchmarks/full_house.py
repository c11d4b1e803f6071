"""One table full of players who bet every round, and whose pages fetch what pages do.

Then come a crash, and the audit of their shoe.
"""

import asyncio
import json
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from benchmarks.browsers import Browsers
from benchmarks.clients import download, sign_up
from benchmarks.holds import Holds, with_timer
from benchmarks.party import Party, Played
from benchmarks.phone_browser import chromium
from benchmarks.processes import BACCARAT, PATIENCE_SECONDS, Server, check_books, product, run, sqlite_in
from benchmarks.report import Report, require
from benchmarks.sizes import Sizes
from tools import client_build
from tools.steps import alone

# In one round of this many, everyone bets in the same instant.
_RUSH_EVERY = 4
_EVERY_ROUND = (
    "betting_opened",
    "bet_accepted",
    "crowd",
    "betting_closed",
    "card",
    "round_settled",
    "payout",
)


class Evening(NamedTuple):
    """For each round: what was played, and the server's CPU seconds from its window to the next."""

    rounds: list[Played]
    cpu_seconds: list[float]


async def measure(sizes: Sizes, folder: Path, report: Report) -> None:
    with alone():
        client_build.build(client_build.system_node() or client_build.wheel_node(sys.executable))
    tables: list[dict[str, object]] = [{"id": "main", **sizes.clock}]
    (folder / "small").mkdir()
    async with product(folder / "small", tables) as server:
        small = Party("main", await sign_up(server.port, sizes.players // 10), hurry=sizes.hurry)
        await small.connect(server.port)
        browsers = Browsers(small, hurry=sizes.hurry)
        browsers.start(server.port)
        small_evening = await _play(server, small, _RUSH_EVERY)
        await browsers.stop()
        small.leave()

    async with product(folder, tables, program=with_timer()) as server:
        holds, used = Holds(server), server.cpu_seconds
        party = Party("main", await sign_up(server.port, sizes.players), hurry=sizes.hurry)
        report.figure("CPU a new guest", "µs", [1e6 * (server.cpu_seconds - used) / sizes.players])
        await party.connect(server.port)
        await party.next_window()
        browsers, began = Browsers(party, hurry=sizes.hurry), time.monotonic()
        browsers.start(server.port)
        evening = await _play(server, party, sizes.rounds)
        report.figure("The event loop's longest hold, in play", "ms", [holds.longest_ms(began)])
        _report_play(report, party, evening)
        report.figure("Server's memory at the end", "MiB", [server.resident_kib / 1024])
        _report_growth(report, (small, small_evening), (party, evening))
        await browsers.stop()
        # The server is killed with everyone's chips on the table.
        await party.bet(at_once=True)

    await party.until(lambda: not any(player.open for player in party.players), "the sockets to drop")
    async with product(folder, tables, program=with_timer()) as server:
        holds = Holds(server)
        browsers.start(server.port)
        began, used, resident = time.perf_counter(), server.cpu_seconds, server.resident_kib
        await party.connect(server.port)
        back = report.figure("All back after a crash, stakes standing", "s", [time.perf_counter() - began])
        report.target("All back after a crash, s", back.most, "at most", party.window["betting_ms"] / 1000)
        report.figure("CPU to seat a player", "µs", [1e6 * (server.cpu_seconds - used) / sizes.players])
        report.figure("Memory a seated player", "KiB", [(server.resident_kib - resident) / sizes.players])
        began = time.monotonic()
        later = await _audit_while_playing(server, party, folder, report)
        await browsers.stop()
        report.figure("The event loop's longest hold, as a shoe ends", "ms", [holds.longest_ms(began)])
        party.leave()
    for errand, waits in browsers.waits_ms.items():
        report.figure(errand, "ms", waits)
    await check_books(sqlite_in(folder))
    audited = json.loads((folder / "audit.json").read_bytes())["rounds"]
    listed = sum(len({bet["player_id"] for bet in one["bets"]}) for one in audited)
    taken = len(_waits([*evening.rounds, later[0]]))
    require(listed == taken, f"{taken} bets were acknowledged in the shoe, and its audit file has {listed}")
    report.target(
        "Bets that missed their window", sum(one.missed for one in evening.rounds + later), "at most", 0
    )
    stored = sum(path.stat().st_size for path in folder.glob("table.db*"))
    report.figure("Disk a bet", "bytes", [stored / sum(one.paid for one in evening.rounds + later)])


async def _play(server: Server, party: Party, rounds: int) -> Evening:
    evening = Evening([], [])
    first = await party.next_window()
    for index in range(rounds):
        require(party.window["number"] == first["number"] + index, "a round went by unplayed")
        began = server.cpu_seconds
        evening.rounds.append(await party.play(at_once=not (index + 1) % _RUSH_EVERY))
        await party.next_window()
        evening.cpu_seconds.append(server.cpu_seconds - began)
    return evening


def _report_play(report: Report, party: Party, evening: Evening) -> None:
    rushes = evening.rounds[_RUSH_EVERY - 1 :: _RUSH_EVERY]
    others = [played for index, played in enumerate(evening.rounds, 1) if index % _RUSH_EVERY]
    report.figure("Bet to acknowledgement, spread over the window", "ms", _waits(others))
    report.figure("Bet to acknowledgement, all in one instant", "ms", _waits(rushes))
    for name, kind in (
        ("A card to its last watcher", "card"),
        ("A settlement to its last payout", "round_settled"),
    ):
        seen = [one for one in party.sightings.values() if one.event["type"] == kind]
        whole = [one.last_at_ms - one.event["now"] for one in seen if one.players == len(party.players)]
        report.figure(name, "ms", whole)
    report.figure("Server's CPU a round", "s", evening.cpu_seconds)


def _report_growth(report: Report, *houses: tuple[Party, Evening]) -> None:
    costs, largest = [], []
    for party, evening in houses:
        players = len(party.players)
        each = [1e6 * seconds / players for seconds in evening.cpu_seconds]
        costs.append(report.figure(f"CPU a player a round, {players:,} players", "µs", each).median)
        report.figure(f"Largest crowd message, {players:,} players", "bytes", [party.largest["crowd"]])
        largest.append(sum(party.largest[kind] for kind in _EVERY_ROUND))
    report.target("CPU a player, ten times the players", costs[1] / costs[0], "at most", 1)
    report.target(
        "Size of a round's messages, ten times the players", largest[1] / largest[0], "at most", 1.1
    )


async def _audit_while_playing(server: Server, party: Party, folder: Path, report: Report) -> list[Played]:
    """Everyone asks for a new shoe. Returns the rounds that are played from here on."""
    shoe = party.window["shoe"]
    party.ask(type="new_shoe", shoe=shoe)
    played = [await party.collect()]
    # The audit starts with the next window, so that it falls on the bets and not on the shuffle.
    require((await party.next_window())["shoe"] != shoe, "the shoe did not end")
    audit = asyncio.create_task(_audit(server, shoe, folder / "audit.json", report))
    while not audit.done():
        played.append(await party.play())
        await asyncio.wait([audit], timeout=1)
    audit.result()
    report.figure("Bet to acknowledgement, during the audit", "ms", _waits(played[1:]))
    return played


async def _audit(server: Server, shoe: str, file: Path, report: Report) -> None:
    steps = {
        "Audit file built and served": asyncio.to_thread(
            lambda: file.write_bytes(download(server.port, f"/api/shoes/{shoe}/audit"))
        ),
        "Audit file verified by the command": run(*BACCARAT, "audit", file),
        "Audit file verified in Chromium": _open_in_browser(f"{server.url}/shoes/{shoe}"),
    }
    for name, step in steps.items():
        began = time.perf_counter()
        await step
        report.figure(name, "s", [time.perf_counter() - began])
    report.figure("Audit file", "MB", [file.stat().st_size / 1e6])


async def _open_in_browser(url: str) -> None:
    async with chromium() as browser:
        page = await browser.new_page(locale="en-US")
        page.set_default_timeout(1000 * PATIENCE_SECONDS)
        await page.goto(url)
        # A large file is fetched only when asked for.
        ask = page.get_by_role("button", name="Download and audit")
        verdict = page.locator(".verdict:not([data-verdict=plain])")
        await ask.or_(verdict).wait_for()
        if await ask.is_visible():
            await ask.click()
        said = await verdict.inner_text()
        require("checks out" in said, f"the browser says: {said}")


def _waits(rounds: Iterable[Played]) -> list[float]:
    return [wait for played in rounds for wait in played.acknowledged_ms]
