"""How long a server's event loop went without running a timer."""

import asyncio
import json

from benchmarks import watched
from benchmarks.processes import BACCARAT, Program, Server


def with_timer(program: Program = BACCARAT) -> Program:
    # Without -P, the benchmarks' modules would hide those of the same name.
    return (*program[: program.index("-m")], "-P", watched.__file__)


class Holds:
    """The holds of a server that was started `with_timer`."""

    def __init__(self, server: Server) -> None:
        self._spans: list[list[float]] = []
        self._reading = asyncio.create_task(self._read(server))

    def longest_ms(self, since: float) -> float:
        """`since` is a time of `time.monotonic`."""
        held = (ended - began for began, ended in self._spans if ended > since)
        return 1000 * max(held, default=watched.LEAST_SECONDS)

    async def _read(self, server: Server) -> None:
        assert server.process.stdout is not None
        async for line in server.process.stdout:
            self._spans.append(json.loads(line))
