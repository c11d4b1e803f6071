"""What one round costs the server at a table of five, and what `--help` costs, beside version 1.0.0."""

import resource
from pathlib import Path

from benchmarks.clients import sign_up
from benchmarks.party import Party
from benchmarks.processes import Program, product, run
from benchmarks.released import both_versions
from benchmarks.report import Report
from benchmarks.sizes import QUICK_CLOCK, Sizes

_PLAYERS = 5
# With pauses, each move and each bet is a commit of its own, as on the default clock.
_CLOCKS = {
    "no pauses": QUICK_CLOCK,
    "pauses": QUICK_CLOCK | {"betting_seconds": 0.6, "card_seconds": 0.05, "result_seconds": 0.3},
}


async def measure(sizes: Sizes, folder: Path, report: Report) -> None:
    versions = await both_versions(sizes)
    for name, clock in _CLOCKS.items():
        hurry = sizes.hurry or clock is QUICK_CLOCK
        costs = await _rounds(versions, folder / name, QUICK_CLOCK if hurry else clock, hurry, sizes)
        now, before = (report.figure(f"CPU a round, {name}, {one}", "ms", ms) for one, ms in costs.items())
        report.target(f"A round with {name}, as a share of 1.0.0", now.median / before.median, "at most", 0.4)
    costs = {version: [] for version in versions}
    for _ in range(sizes.repeats):
        for version, program in versions.items():
            costs[version].append(await _help(program))
    now, before = (report.figure(f"CPU of --help, {one}", "ms", ms) for one, ms in costs.items())
    report.target("--help, as a share of 1.0.0", now.median / before.median, "at most", 1 / 3)


async def _rounds(
    versions: dict[str, Program], folder: Path, clock: dict[str, float], hurry: bool, sizes: Sizes
) -> dict[str, list[float]]:
    """The versions take turns. Each turn has a new server, whose first round is left out."""
    costs: dict[str, list[float]] = {version: [] for version in versions}
    rounds = sizes.rounds if hurry else sizes.rounds // 4
    for turn in range(sizes.repeats):
        for version, program in versions.items():
            (home := folder / f"{version}-{turn}").mkdir(parents=True)
            limits = {"messages_per_second": 1000}
            async with product(home, [{"id": "main", **clock}], limits=limits, program=program) as server:
                party = Party("main", await sign_up(server.port, _PLAYERS), hurry=hurry)
                await party.connect(server.port)
                await party.play()
                began = server.cpu_seconds
                for _ in range(rounds):
                    await party.play()
                costs[version].append(1000 * (server.cpu_seconds - began) / rounds)
                party.leave()
    return costs


async def _help(program: Program) -> float:
    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    began = used()
    await run(*program, "--help")
    return 1000 * (used() - began)
