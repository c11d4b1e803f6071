"""Work that many things can ask for, and that need only be done once for all of them."""

import asyncio
import time
from collections.abc import Awaitable, Callable

import structlog

from baccarat.errors import Unavailable

RETRY_SECONDS = 0.5

log = structlog.get_logger()


class Pacer:
    """A pacer runs `work` soon after each `ask`, one run at a time with a rest between, until it works."""

    __slots__ = ("_asked", "_rest_seconds", "_rested_at", "_task", "_work")

    def __init__(self, work: Callable[[], Awaitable[object]], rest_seconds: Callable[[], float]) -> None:
        self._work = work
        self._rest_seconds = rest_seconds
        self._asked = False
        self._rested_at = 0.0
        self._task: asyncio.Task[None] | None = None

    @property
    def busy(self) -> bool:
        return self._task is not None

    def ask(self) -> None:
        self._asked = True
        if self._task is None:
            self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        while self._asked:
            if (rest := self._rested_at - time.monotonic()) > 0:
                await asyncio.sleep(rest)
            self._asked = False
            try:
                await self._work()
            except Exception as error:
                if not isinstance(error, Unavailable):
                    log.exception("work_failed")
                self._asked = True
                await asyncio.sleep(RETRY_SECONDS)
            self._rested_at = time.monotonic() + self._rest_seconds()
        self._task = None
