"""The programs under measurement, and what the kernel says that they have used."""

import asyncio
import json
import os
import re
import sys
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from subprocess import PIPE
from tempfile import TemporaryFile
from urllib.parse import urlsplit

import tomlkit

from benchmarks.report import require
from tools.steps import ROOT

PATIENCE_SECONDS = 120
Program = tuple[str, ...]
BACCARAT: Program = (sys.executable, "-m", "baccarat")
PEERS = ROOT / "benchmarks" / "peers"

# An installed program keeps its bytecode, and has none of the caller's settings.
_ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if not name.startswith(("BACCARAT_", "PYTHONDONTWRITEBYTECODE"))
} | {"PYTHONPATH": f"{ROOT / 'server'}{os.pathsep}{ROOT}"}


def cpu_seconds(pid: int) -> float:
    """User and system time of all of a process's threads, from the clock of `clock_getcpuclockid`."""
    return time.clock_gettime(~pid << 3 | 2)


@dataclass(frozen=True)
class Server:
    process: asyncio.subprocess.Process
    port: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def cpu_seconds(self) -> float:
        return cpu_seconds(self.process.pid)

    @property
    def resident_kib(self) -> int:
        return int(re.findall(r"VmRSS:\s+(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[0])


@asynccontextmanager
async def serving(*command: str | Path) -> AsyncIterator[Server]:
    """Run a server whose first line is `{"url": …}`. At the end, kill it and pass on its complaints."""
    with TemporaryFile("w+") as log:
        process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, stderr=log, env=_ENVIRONMENT
        )
        try:
            assert process.stdout is not None
            greeting = await asyncio.wait_for(process.stdout.readline(), PATIENCE_SECONDS)
            require(greeting, f"{' '.join(map(str, command))} did not start")
            yield Server(process, urlsplit(json.loads(greeting)["url"]).port or 0)
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
            log.seek(0)
            sys.stderr.writelines(line for line in log if '"level": "info"' not in line)


@asynccontextmanager
async def product(
    folder: Path,
    tables: list[dict[str, object]],
    database: str = "",
    limits: Mapping[str, int] = {},
    program: Program = BACCARAT,
    flags: Sequence[str] = (),
) -> AsyncIterator[Server]:
    """`baccarat serve`, with the limits for one address raised, since the whole load comes from one."""
    raised = {"guests_per_minute": 1_000_000, "sockets_per_address": 1_000_000, **limits}
    config = folder / "config.toml"
    config.write_text(tomlkit.dumps({"limits": raised, "tables": tables}))
    usual = ["--port", "0", "--config", str(config), "--database", database or sqlite_in(folder), "--json"]
    async with serving(*program, "serve", *usual, *flags) as server:
        yield server


def sqlite_in(folder: Path) -> str:
    return f"sqlite:///{folder / 'table.db'}"


async def run(*command: str | Path) -> bytes:
    """The output of a command that must succeed."""
    process = await asyncio.create_subprocess_exec(*command, stdout=PIPE, env=_ENVIRONMENT)
    try:
        output, _ = await process.communicate()
    finally:
        with suppress(ProcessLookupError):
            process.kill()
    require(process.returncode == 0, f"{' '.join(map(str, command))} failed: {output[-2000:]!r}")
    return output


async def check_books(database: str) -> None:
    await run(*BACCARAT, "check", "--database", database)
