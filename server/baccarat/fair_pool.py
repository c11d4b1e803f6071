"""A pool of threads at which visitors take turns, so that none of them can keep it to themselves."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from functools import partial
from typing import Any, NamedTuple, TypeVar

Answer = TypeVar("Answer")


class Asker(NamedTuple):
    address: str
    token: str | None


# `asker` is the visitor whose request is being answered, or None for the server's own work.
asker: ContextVar[Asker | None] = ContextVar("asker", default=None)


class _Job(NamedTuple):
    work: Callable[[], Any]
    answer: asyncio.Future[Any]


class FairPool:
    """Threads whose turns go round the addresses that wait, and round the tokens at each address.

    Work that is cancelled while it waits is never begun.
    """

    def __init__(self, threads: int, name: str) -> None:
        self.waiting = 0
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._idle = threads
        self._queues: dict[str, dict[str | None, deque[_Job]]] = {}

    @property
    def asker_is_waiting(self) -> bool:
        return _current_asker().address in self._queues

    async def run(self, work: Callable[[], Answer]) -> Answer:
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        address, token = _current_asker()
        self._queues.setdefault(address, {}).setdefault(token, deque()).append(_Job(work, answer))
        self.waiting += 1
        self._begin()
        return await answer

    def close(self) -> None:
        while self._queues:
            self._next().answer.cancel()
        self._threads.shutdown(wait=False)

    def _begin(self) -> None:
        while self._idle and self._queues:
            work, answer = self._next()
            if not answer.cancelled():
                running = answer.get_loop().run_in_executor(self._threads, work)
                self._idle -= 1
                running.add_done_callback(partial(self._finish, answer))

    def _next(self) -> _Job:
        """Take the first job of the first token at the first address, and send both to the back."""
        address = next(iter(self._queues))
        tokens = self._queues.pop(address)
        token = next(iter(tokens))
        jobs = tokens.pop(token)
        job = jobs.popleft()
        if jobs:
            tokens[token] = jobs
        if tokens:
            self._queues[address] = tokens
        self.waiting -= 1
        return job

    def _finish(self, answer: asyncio.Future[Any], ran: asyncio.Future[Any]) -> None:
        self._idle += 1
        failure = ran.exception()
        if not answer.cancelled():
            if failure is None:
                answer.set_result(ran.result())
            else:
                answer.set_exception(failure)
        self._begin()


def _current_asker() -> Asker:
    return asker.get() or Asker("", None)
