"""What a player feels on a slow phone, beside version 1.0.0: arriving alone, waiting, and a crowded deal."""

import asyncio
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path
from typing import NamedTuple

from playwright.async_api import Browser

from baccarat.fairness.shuffle import mix_seeds
from benchmarks.clients import sign_up, until
from benchmarks.party import Party
from benchmarks.phone_browser import Message, chromium, new_phone
from benchmarks.processes import Program, Server, product
from benchmarks.released import both_versions
from benchmarks.report import Report, require
from benchmarks.sizes import QUICK_CLOCK, Sizes

_MOST_REQUESTS = 15
_LONGEST_TASK_MS = 50
# A deadline is kept if its event comes no sooner, and at most this much later.
_ON_TIME_MS = 250
# By this time after a bet its chip has landed, and the dialogs have been fetched.
_SETTLING_SECONDS = 3
# By this time into a window the roads are back.
_FADING_SECONDS = 0.5


class Arrival(NamedTuple):
    name_box_ms: float
    window_ms: float
    requests: int
    busy_percent: float
    seeded: bool
    on_time: bool


async def measure(sizes: Sizes, folder: Path, report: Report) -> None:
    versions = await both_versions(sizes)
    tables: list[dict[str, object]] = [{"id": f"idle-{n}", **sizes.clock} for n in range(sizes.repeats)]
    arrivals: dict[str, list[Arrival]] = defaultdict(list)
    async with chromium() as browser:
        async with AsyncExitStack() as stack:
            servers = {
                version: await stack.enter_async_context(product(_own(folder), tables, program=program))
                for version, program in versions.items()
            }
            # Neither version pays for the start of the browser, or for a server's first answers.
            for server in servers.values():
                async with new_phone(browser, server.port, slow=False) as watcher:
                    await watcher.open_table("idle-0")
            for table in tables:
                for version, server in servers.items():
                    arrivals[version].append(await _arrive(browser, server, str(table["id"]), sizes))
        deals = {
            version: await _longest_tasks(browser, program, _own(folder), sizes)
            for version, program in versions.items()
        }

    def medians(name: str, unit: str, field: str) -> list[float]:
        return [
            report.figure(f"{name}, {version}", unit, [getattr(one, field) for one in made]).median
            for version, made in arrivals.items()
        ]

    for name, unit, field, share in (
        ("From the link to the name box", "ms", "name_box_ms", 0.5),
        ("From the name to an open window", "ms", "window_ms", 0.5),
        ("Main thread busy in an idle window", "%", "busy_percent", 0.25),
    ):
        now, released = medians(name, unit, field)
        report.target(f"{name}, beside 1.0.0", now / released, "at most", share)
    medians("Requests until the first bet", "", "requests")
    ours = arrivals["now"]
    report.target(
        "Requests until the first bet", max(one.requests for one in ours), "at most", _MOST_REQUESTS
    )
    report.target("Shuffles without the visitor's seed", sum(not one.seeded for one in ours), "at most", 0)
    report.target("Arrivals with an untrue closes_at", sum(not one.on_time for one in ours), "at most", 0)
    longest = f"Longest task in a round of {sizes.bettors} bettors"
    for version, lengths in deals.items():
        report.figure(f"{longest}, {version}", "ms", lengths)
    report.target(f"{longest}, ms", max(deals["now"]), "at most", _LONGEST_TASK_MS)


def _own(folder: Path) -> Path:
    """A new folder, for one server's database."""
    own = folder / str(len(list(folder.iterdir())))
    own.mkdir()
    return own


async def _arrive(browser: Browser, server: Server, table: str, sizes: Sizes) -> Arrival:
    """A stranger follows a link to a table where nobody is, sits down, bets, and waits."""
    async with new_phone(browser, server.port, slow=sizes.slow_phone) as phone:
        name_box_ms = await phone.open_table(table)
        window_ms = await phone.sit_down("Ada Lovelace")
        await phone.bet()
        requests = len(phone.link.requests)
        await asyncio.sleep(_SETTLING_SECONDS * sizes.slow_phone)
        busy = await phone.busy_share(sizes.idle_seconds)
    last = {message["type"]: message for message in phone.messages}
    require("betting_closed" not in last, "the window closed while it was measured")
    require(last["snapshot"]["you"]["player"]["name"] == "Ada Lovelace", "some of the name was lost")
    seeded = "seed" in last and last["shoe_shuffled"]["mix"] == mix_seeds([last["seed"]["seed"]])
    return Arrival(name_box_ms, window_ms, requests, 100 * busy, seeded, _kept_time(phone.messages))


def _kept_time(messages: list[Message]) -> bool:
    """Whether pledges closed when the page was last told that they would, and the window was a whole one."""
    told, kept = None, []
    for message in messages:
        if message["type"] == "pledges_closed":
            kept.append(told is not None and 0 <= message["now"] - told <= _ON_TIME_MS)
        if message["type"] == "betting_opened":
            kept.append(abs(message["closes_at"] - message["now"] - message["betting_ms"]) <= _ON_TIME_MS)
        told = message.get("closes_at", told)
    return kept == [True, True]


async def _longest_tasks(browser: Browser, program: Program, folder: Path, sizes: Sizes) -> list[float]:
    """The phone bets among a crowd. Each round is traced from its bet to the next window."""
    first, *crowd = await _fill_the_roads(program, folder, sizes)
    longest = []
    async with (
        product(folder, [{"id": "crowd", **sizes.clock}], program=program) as server,
        new_phone(browser, server.port, slow=sizes.slow_phone) as phone,
    ):
        # The window that was left open is still on the quick clock, and only the Deal button closes it.
        await _deal_quickly(server, first, 1)
        await phone.open_table("crowd")
        party = Party("crowd", crowd, hurry=sizes.hurry)
        await party.connect(server.port)
        await party.next_window()
        betting = asyncio.create_task(party.bet())
        await phone.sit_down("Ada")
        for rounds_left in reversed(range(sizes.repeats)):
            await phone.bet()
            async with phone.tasks_ms() as lengths:
                await betting
                if sizes.hurry:
                    await phone.page.keyboard.press("d")
                require((await party.collect()).paid == sizes.bettors, "some of the crowd missed the window")
                await party.next_window()
                # The crowd does not wait for the trace, which takes seconds to read.
                if rounds_left:
                    betting = asyncio.create_task(party.bet())
                await asyncio.sleep(_FADING_SECONDS * sizes.slow_phone)
            longest.append(max(lengths))
        party.leave()
        await until(
            lambda: sum(said["type"] == "payout" for said in phone.messages) == sizes.repeats,
            "the phone's payouts",
        )
    return longest


async def _fill_the_roads(program: Program, folder: Path, sizes: Sizes) -> list[str]:
    """Deal the start of a shoe quickly, since full roads cost more to draw. Return the players' tokens."""
    async with product(
        folder, [{"id": "crowd", **QUICK_CLOCK}], limits={"messages_per_second": 1000}, program=program
    ) as server:
        tokens = await sign_up(server.port, 1 + sizes.bettors)
        await _deal_quickly(server, tokens[0], 2 * sizes.rounds)
    return tokens


async def _deal_quickly(server: Server, token: str, rounds: int) -> None:
    party = Party("crowd", [token], hurry=True)
    await party.connect(server.port)
    for _ in range(rounds):
        await party.play()
    party.leave()
