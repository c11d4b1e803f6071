"""Costly answers that many callers want at once."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

Answer = TypeVar("Answer")


class SharedWork(Generic[Answer]):
    """Callers with one key share one run of the work, and its answer for `keep_seconds` afterwards."""

    def __init__(self, keep_seconds: float) -> None:
        self._keep_seconds = keep_seconds
        self._runs: dict[Hashable, asyncio.Future[Answer]] = {}

    async def get(self, key: Hashable, work: Callable[[], Awaitable[Answer]]) -> Answer:
        if key not in self._runs:
            run = self._runs[key] = asyncio.ensure_future(work())
            run.add_done_callback(lambda _: self._forget_later(key, run))
        return await asyncio.shield(self._runs[key])

    def _forget_later(self, key: Hashable, run: asyncio.Future[Answer]) -> None:
        failed = run.cancelled() or run.exception() is not None
        run.get_loop().call_later(0 if failed else self._keep_seconds, self._runs.pop, key)
