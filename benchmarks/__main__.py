"""`python run.py benchmark [NAME…]`"""

import argparse
import asyncio
import json
import os
import platform
import resource
import sys
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import uvloop

from benchmarks.report import Broken, Report
from benchmarks.sizes import FULL, TINY, Sizes

BENCHMARKS = (
    "fan_out",
    "bets",
    "settlement",
    "simulation",
    "backtests",
    "full_house",
    "reconnect",
    "blind_shoe",
    "small_table",
    "many_tables",
    "tournament",
    "cluster",
    "long_history",
    "churn",
    "phone",
)


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="run.py benchmark",
        description="Measure the product and its peers. The exit status is 1 if any work went wrong.",
    )
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help=f"of {', '.join(BENCHMARKS)}; all by default"
    )
    parser.add_argument(
        "--tiny", action="store_true", help="only show that it works: the figures mean nothing"
    )
    parser.add_argument("--repeats", type=int, choices=range(1, 101), metavar="N", help="of each comparison")
    parser.add_argument(
        "--rounds", type=int, choices=range(4, 61), metavar="N", help="that the full house plays, from 4"
    )
    parser.add_argument("--json", type=Path, metavar="FILE", help="write the figures here too")
    options = parser.parse_args()
    if unknown := set(options.names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark {min(unknown)}: choose from {', '.join(BENCHMARKS)}")
    if sys.platform != "linux":
        parser.error("the benchmarks need Linux")
    sizes = TINY if options.tiny else FULL
    sizes = replace(sizes, repeats=options.repeats or sizes.repeats, rounds=options.rounds or sizes.rounds)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    if most_files < sizes.players + 1000:
        parser.error(f"a process may open only {most_files} files: raise `ulimit -Hn` to {2 * sizes.players}")
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    print(f"{len(os.sched_getaffinity(0))} cores, {platform.platform()}, Python {platform.python_version()}")
    found, status = {}, 0
    for name in options.names or BENCHMARKS:
        report = Report()
        with TemporaryDirectory(prefix="baccarat-benchmark-") as folder:
            try:
                uvloop.run(_measure(name, sizes, Path(folder), report))
            except Broken as failure:
                print(f"{name}: {failure}", file=sys.stderr)
                status = 1
        report.show(name)
        found[name] = {kind: [row._asdict() for row in rows] for kind, rows in vars(report).items()}
        if options.json:
            options.json.write_text(json.dumps(found, indent=2))
    return status


async def _measure(name: str, sizes: Sizes, folder: Path, report: Report) -> None:
    """A failure in a socket's callback ends the benchmark, where asyncio would only log it."""
    work = asyncio.create_task(import_module(f"benchmarks.{name}").measure(sizes, folder, report))
    failures: list[object] = []

    def fail(_: object, context: dict[str, object]) -> None:
        if not failures:
            work.cancel()
        failures.append(context.get("exception", context["message"]))

    asyncio.get_running_loop().set_exception_handler(fail)
    try:
        await work
    except asyncio.CancelledError:
        if failures:
            raise Broken(failures[0]) from None
        raise


if __name__ == "__main__":
    sys.exit(main())
