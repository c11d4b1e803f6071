"""Durable bets over sockets, against an async ORM transaction for each, on the same database and round."""

import asyncio
import random
import sys
import time
from collections.abc import Callable
from pathlib import Path

from pydantic_core import to_json

from benchmarks.clients import Socket, sign_up, until
from benchmarks.party import Party, some_stakes
from benchmarks.postgres import running_postgres
from benchmarks.processes import Server, check_books, product, serving, sqlite_in
from benchmarks.report import Report, require
from benchmarks.sizes import QUICK_CLOCK, Sizes


class Bettor(Socket):
    """While `going`, changes its bet as soon as the last one is acknowledged."""

    def __init__(self, token: str, round_id: str) -> None:
        super().__init__(token)
        self.revision = self.accepted = 0
        self.going = False
        self.refusal = b""
        chance = random.Random(token)
        # Each differs in its sum from the one before, so every bet moves chips.
        choices = {sum(stakes.values()): stakes for stakes in (some_stakes(chance) for _ in range(20))}
        self._bets = [
            b'{"type":"bet","round":"%b","stakes":%b,"revision":%%d}' % (round_id.encode(), to_json(stakes))
            for stakes in choices.values()
        ]

    def bet(self) -> None:
        self.revision += 1
        self.send(self._bets[self.revision % len(self._bets)] % self.revision)

    def heard(self, message: bytes) -> None:
        if message.startswith(b'{"type":"bet_accepted"'):
            self.accepted += 1
            if self.going:
                self.bet()
        elif message.startswith((b'{"type":"bet_rejected"', b'{"type":"error"')):
            self.refusal = message


async def measure(sizes: Sizes, folder: Path, report: Report) -> None:
    await _compare(sizes, folder, report, "SQLite", sqlite_in(folder), None, 25)
    with running_postgres() as postgres:
        await _compare(sizes, folder, report, "PostgreSQL", postgres.url, lambda: postgres.cpu_seconds, 15)


async def _compare(
    sizes: Sizes,
    folder: Path,
    report: Report,
    kind: str,
    url: str,
    database_cpu: Callable[[], float] | None,
    times_better: int,
) -> None:
    # The limit is still counted, but a bettor who never pauses would be over the default.
    unlimited = {"messages_per_second": 1_000_000}
    async with (
        product(folder, [{"id": "main", **QUICK_CLOCK}], url, unlimited) as ours,
        serving(sys.executable, "-m", "benchmarks.peers.orm_server", url) as theirs,
    ):
        tokens = await sign_up(ours.port, sizes.bettors)
        party = Party("main", tokens[:1], hurry=True)
        await party.connect(ours.port)
        round_id = (await party.next_window())["round"]
        party.leave()
        bettors = [Bettor(token, round_id) for token in tokens]
        servers = {"baccarat": ours, "async ORM": theirs}
        runs: dict[str, list[tuple[float, float, float]]] = {name: [] for name in servers}
        for _ in range(sizes.repeats):
            for name, server in servers.items():
                runs[name].append(await _bet(server, bettors, sizes, database_cpu or float))
    await check_books(url)
    cpu = {}
    for name, found in runs.items():
        in_server, in_database, rates = zip(*found, strict=True)
        cpu[name] = report.figure(f"CPU a bet, {kind}: {name}", "µs", in_server).median
        if database_cpu:
            report.figure(f"{kind}'s own CPU a bet: {name}", "µs", in_database)
        report.figure(f"Bets a second, {kind}: {name}", "", rates)
    gain = cpu["async ORM"] / cpu["baccarat"]
    report.target(f"CPU a bet on {kind}, times better than the ORM", gain, "at least", times_better)


async def _bet(
    server: Server, bettors: list[Bettor], sizes: Sizes, database_cpu: Callable[[], float]
) -> tuple[float, float, float]:
    """Microseconds a bet in the server and in the database, and bets a second."""

    async def for_seconds(seconds: float) -> int:
        before = sum(bettor.accepted for bettor in bettors)
        for bettor in bettors:
            bettor.going = True
            bettor.bet()
        await asyncio.sleep(seconds)
        for bettor in bettors:
            bettor.going = False
        await until(lambda: all(one.accepted == one.revision or one.refusal for one in bettors), "answers")
        require(not (refusal := max(one.refusal for one in bettors)), f"a bet was refused: {refusal!r}")
        return sum(bettor.accepted for bettor in bettors) - before

    await asyncio.gather(*(bettor.connect(server.port, "/ws/tables/main") for bettor in bettors))
    await until(lambda: all(bettor.open for bettor in bettors), "the bettors' sockets")
    await for_seconds(0)
    in_server, in_database, began = server.cpu_seconds, database_cpu(), time.perf_counter()
    bets = await for_seconds(sizes.betting_seconds)
    used = server.cpu_seconds - in_server, database_cpu() - in_database
    rate = bets / (time.perf_counter() - began)
    for bettor in bettors:
        bettor.close()
    return 1e6 * used[0] / bets, 1e6 * used[1] / bets, rate
