"""Costly answers that many callers want at once."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

Answer = TypeVar("Answer")


class SharedWork(Generic[Answer]):
    """Callers with one key share one run of the work, and its answer for `keep_seconds` afterwards.

    A run is cancelled when the last of its callers is.
    """

    def __init__(self, keep_seconds: float) -> None:
        self._keep_seconds = keep_seconds
        self._runs: dict[Hashable, asyncio.Future[Answer]] = {}
        self._callers: Counter[asyncio.Future[Answer]] = Counter()

    async def get(self, key: Hashable, work: Callable[[], Awaitable[Answer]]) -> Answer:
        if key not in self._runs:
            self._runs[key] = asyncio.ensure_future(work())
            self._runs[key].add_done_callback(lambda run: self._forget_later(key, run))
        run = self._runs[key]
        self._callers[run] += 1
        try:
            return await asyncio.shield(run)
        finally:
            self._callers[run] -= 1
            if not self._callers[run]:
                del self._callers[run]
                if run.cancel():
                    self._forget(key, run)

    def _forget_later(self, key: Hashable, run: asyncio.Future[Answer]) -> None:
        failed = run.cancelled() or run.exception() is not None
        run.get_loop().call_later(0 if failed else self._keep_seconds, self._forget, key, run)

    def _forget(self, key: Hashable, run: asyncio.Future[Answer]) -> None:
        if self._runs.get(key) is run:
            del self._runs[key]
