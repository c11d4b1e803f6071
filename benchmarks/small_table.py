"""What one round costs the server at a table of five, and what `--help` costs, beside version 1.0.0."""

import resource
from dataclasses import replace
from pathlib import Path

from benchmarks.clients import sign_up
from benchmarks.party import Party
from benchmarks.processes import Program, product, run
from benchmarks.released import both_versions
from benchmarks.report import Report
from benchmarks.sizes import QUICK_CLOCK, Sizes

_PLAYERS = 5


async def measure(sizes: Sizes, folder: Path, report: Report) -> None:
    versions = await both_versions(sizes)
    # On the default clock each move and each bet is a commit of its own, and the server sleeps in between.
    paced = replace(sizes, repeats=1, rounds=max(sizes.rounds // 10, 1))
    hurried = replace(sizes, hurry=True, rounds=5 * sizes.rounds, clock=QUICK_CLOCK)
    for name, plan in {"no pauses": hurried, "the default clock": paced}.items():
        costs = await _rounds(versions, folder / name, plan)
        now, before = (report.figure(f"CPU a round, {name}, {one}", "ms", ms) for one, ms in costs.items())
        report.target(f"A round with {name}, as a share of 1.0.0", now.median / before.median, "at most", 0.4)
    costs = {version: [] for version in versions}
    for _ in range(sizes.repeats):
        for version, program in versions.items():
            costs[version].append(await _help(program))
    now, before = (report.figure(f"CPU of --help, {one}", "ms", ms) for one, ms in costs.items())
    report.target("--help, as a share of 1.0.0", now.median / before.median, "at most", 1 / 3)


async def _rounds(versions: dict[str, Program], folder: Path, sizes: Sizes) -> dict[str, list[float]]:
    """The versions take turns, each with a new server."""
    costs: dict[str, list[float]] = {version: [] for version in versions}
    for turn in range(sizes.repeats):
        for version, program in versions.items():
            (home := folder / f"{version}-{turn}").mkdir(parents=True)
            costs[version].append(await _round(program, home, sizes))
    return costs


async def _round(program: Program, folder: Path, sizes: Sizes) -> float:
    """Return the milliseconds of CPU for one round. The first round is left out."""
    tables: list[dict[str, object]] = [{"id": "main", **sizes.clock}]
    async with product(folder, tables, limits={"messages_per_second": 1000}, program=program) as server:
        party = Party("main", await sign_up(server.port, _PLAYERS), hurry=sizes.hurry)
        await party.connect(server.port)
        await party.play()
        began = server.cpu_seconds
        for _ in range(sizes.rounds):
            await party.play()
        used = server.cpu_seconds - began
        party.leave()
    return 1000 * used / sizes.rounds


async def _help(program: Program) -> float:
    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    began = used()
    await run(*program, "--help")
    return 1000 * (used() - began)
