"""Costly answers that many callers want at once."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from functools import partial
from typing import Generic, TypeVar

from baccarat.live.turnstile import Turnstile

Answer = TypeVar("Answer")


class _Run(Generic[Answer]):
    def __init__(self, work: Awaitable[Answer]) -> None:
        self.answer = asyncio.ensure_future(work)
        self.callers = 0
        self.way_out = Turnstile()


class SharedWork(Generic[Answer]):
    """Callers with one key share one run of the work, and its answer for `keep_seconds` afterwards.

    A run is cancelled when the last of its callers is. A crowd that has waited goes on a few at a time.
    """

    def __init__(self, keep_seconds: float) -> None:
        self._keep_seconds = keep_seconds
        self._runs: dict[Hashable, _Run[Answer]] = {}

    async def get(
        self, key: Hashable, work: Callable[[], Awaitable[Answer]], keep_longer: float = 0
    ) -> Answer:
        if (run := self._runs.get(key)) is None:
            run = self._runs[key] = _Run(work())
            run.answer.add_done_callback(partial(self._forget_later, key, keep_longer))
        if not run.answer.done():
            await self._wait(key, run)
        return run.answer.result()

    async def _wait(self, key: Hashable, run: _Run[Answer]) -> None:
        turn = asyncio.Event()
        run.answer.add_done_callback(lambda _: run.way_out.admit(turn.set))
        run.callers += 1
        try:
            await turn.wait()
        finally:
            run.callers -= 1
            if not run.callers and run.answer.cancel():
                self._forget(key, run.answer)

    def _forget_later(self, key: Hashable, longer: float, answer: asyncio.Future[Answer]) -> None:
        failed = answer.cancelled() or answer.exception() is not None
        answer.get_loop().call_later(0 if failed else self._keep_seconds + longer, self._forget, key, answer)

    def _forget(self, key: Hashable, answer: asyncio.Future[Answer]) -> None:
        if key in self._runs and self._runs[key].answer is answer:
            del self._runs[key]
