"""The database for the event loop: one thread that writes, one that reads, and a few for long reads.

Jobs that queue up while an executor is busy run together in its next cycle, so a thousand bets cost a few
statements and one commit.
"""

import asyncio
import sqlite3
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

import structlog
from sqlalchemy import Connection, exc

from baccarat.errors import Unavailable
from baccarat.fair_pool import FairPool
from baccarat.store.db import bulk
from baccarat.store.db.database import FAILURES, Database, Transactions

MAX_JOBS_WAITING = 50_000
MAX_JOBS_A_CYCLE = 1000
# No job is answered until its cycle ends, so a cycle must stay short when every table moves at once.
MAX_BATCHES_A_CYCLE = 50
# Once several writes have shared a commit, the next commit waits this long for more of them.
GATHER_SECONDS = 0.004
LONG_READS_AT_ONCE = 4
STALLED_AFTER_SECONDS = 5

Item = TypeVar("Item")
Answer = TypeVar("Answer")
Arguments = TypeVarTuple("Arguments")
Batch = Callable[[Connection, Sequence[Item]], Sequence[Answer]]

log = structlog.get_logger()


class _Job(NamedTuple):
    batch: Batch[Any, Any]
    item: Any
    done: Callable[[Any], None]
    after: Batch[Any, Any] | None


# A cycle is one transaction. Each of its groups holds the jobs of one batch.
_Cycle = list[list[_Job]]


class Executor:
    """An executor runs jobs on one thread, and answers them on the event loop in the order that they ran."""

    _alarm: asyncio.TimerHandle

    def __init__(
        self,
        database: Database,
        *,
        shares_transactions: bool,
        writes: bool,
        on_health: Callable[[Unavailable | None], None],
    ) -> None:
        self._transactions = Transactions(database, writes)
        self.shares_transactions = shares_transactions
        self._writes = writes
        self._on_health = on_health
        self._waiting: deque[_Job] = deque()
        self._planned: deque[_Cycle] = deque()
        self._gathers = False
        self._stuck = False
        self.idle = asyncio.Event()
        self.idle.set()
        # A bare thread and queue hand a cycle over in a fraction of the time that `run_in_executor` takes.
        self._to_run: SimpleQueue[tuple[asyncio.AbstractEventLoop, _Cycle] | None] = SimpleQueue()
        self._thread = Thread(target=self._run_cycles, name="writer" if writes else "reader", daemon=True)
        self._thread.start()

    def submit(
        self,
        batch: Batch[Item, Answer],
        item: Item,
        done: Callable[[Answer | Exception], None],
        after: Batch[Any, Any] | None = None,
    ) -> None:
        """Have `batch` answer `item`, along with every other item that is waiting for it.

        An item may overtake those of other batches, but not those of the batch that it comes `after`.
        """
        if self._stuck or len(self._waiting) >= MAX_JOBS_WAITING:
            done(Unavailable("no answer" if self._stuck else "too many jobs are waiting"))
            return
        self._waiting.append(_Job(batch, item, done, after))
        if self.idle.is_set():
            self.idle.clear()
            asyncio.get_running_loop().call_soon(self._start_cycle)

    def gather(self, batch: Batch[Item, Answer], item: Item) -> asyncio.Future[Answer]:
        """Submit `item`, and return a future of its answer."""
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self.submit(batch, item, partial(_resolve, answer))
        return answer

    def __call__(
        self, work: Callable[[Connection, *Arguments], Answer], *arguments: *Arguments
    ) -> asyncio.Future[Answer]:
        """Run `work(connection, *arguments)`: all of it, or none if it raises."""
        return self.gather(lambda connection, _: [work(connection, *arguments)], None)

    async def close(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self.idle.wait(), STALLED_AFTER_SECONDS)
        self._to_run.put(None)
        if self.idle.is_set():
            self._thread.join()

    def _start_cycle(self) -> None:
        if self._waiting and not self._planned:
            self._plan()
        if not self._planned:
            self.idle.set()
            return
        self._watch(STALLED_AFTER_SECONDS)
        self._to_run.put((asyncio.get_running_loop(), self._planned.popleft()))

    def _plan(self) -> None:
        batches: dict[Batch[Any, Any], list[_Job]] = {}
        for _ in range(min(len(self._waiting), MAX_JOBS_A_CYCLE)):
            job = self._waiting.popleft()
            if job.after is not None:
                batches.setdefault(job.after, [])
            batches.setdefault(job.batch, []).append(job)
            if len(batches) >= MAX_BATCHES_A_CYCLE:
                break
        groups = [group for group in batches.values() if group]
        self._planned += [groups] if self.shares_transactions else [[group] for group in groups]
        self._gathers = self._writes and sum(map(len, groups)) > 1

    def _end_cycle(self, cycle: _Cycle, answers: list[Sequence[Any]], failure: Unavailable | None) -> None:
        self._alarm.cancel()
        self._stuck = False
        try:
            self._on_health(failure)
            _deliver(cycle, answers)
        finally:
            if self._gathers and not self._planned and len(self._waiting) < MAX_BATCHES_A_CYCLE:
                asyncio.get_running_loop().call_later(GATHER_SECONDS, self._start_cycle)
            else:
                self._start_cycle()

    def _watch(self, seconds: int) -> None:
        """Count down a second at a time, so that a busy event loop is not taken for a silent database."""
        if seconds:
            self._alarm = asyncio.get_running_loop().call_later(1, self._watch, seconds - 1)
        else:
            self._refuse_waiting()

    def _refuse_waiting(self) -> None:
        """Refuse every job that has not begun, until the database answers those that have."""
        self._stuck, failure = True, Unavailable("no answer")
        self._on_health(failure)
        waiting, self._waiting = list(self._waiting), deque()
        _deliver([waiting], [[failure] * len(waiting)])

    def _run_cycles(self) -> None:
        while order := self._to_run.get():
            loop, cycle = order
            failure = None
            try:
                answers = self._transactions.run(partial(self._run, cycle))
            except Exception as error:
                answers = [[error] * len(group) for group in cycle]
                failure = error if isinstance(error, Unavailable) else None
            # The loop is closed if the server has stopped without waiting for a stuck database.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(self._end_cycle, cycle, answers, failure)
        self._transactions.close()

    def _run(self, cycle: _Cycle, connection: Connection) -> list[Sequence[Any]]:
        answers: list[Sequence[Any]] = []
        saves = self._writes and len(cycle) > 1
        for group in cycle:
            if saves:
                bulk.execute(connection, "SAVEPOINT job")
            try:
                answers.append(group[0].batch(connection, [job.item for job in group]))
            except Exception as error:
                # One job's mistake must not undo the others that share its commit.
                cause = getattr(error, "orig", error)
                broke_a_rule = isinstance(error, exc.IntegrityError | sqlite3.IntegrityError)
                if len(cycle) == 1 or (isinstance(error, FAILURES) and not broke_a_rule):
                    raise
                if saves:
                    bulk.execute(connection, "ROLLBACK TO job")
                # SQLAlchemy's message would quote the row.
                answers.append([Unavailable(str(cause)) if broke_a_rule else error] * len(group))
            if saves:
                bulk.execute(connection, "RELEASE job")
        return answers


class Store:
    """`await store.write(work, *arguments)` commits, and `store.read` sees every earlier commit."""

    def __init__(self, database: Database, on_stall: Callable[[], None]) -> None:
        self.database = database
        self.stalled = False
        self._on_stall = on_stall
        sqlite = database.path is not None
        # On PostgreSQL, two jobs in one transaction would take their row locks in no agreed order.
        self.write = Executor(database, shares_transactions=sqlite, writes=True, on_health=self._note)
        self.read = Executor(database, shares_transactions=True, writes=False, on_health=self._note_read)
        # A lease is renewed on a connection of its own, which never waits behind a player's row lock.
        self.renew = (
            self.write
            if sqlite
            else Executor(database, shares_transactions=False, writes=True, on_health=self._note_read)
        )
        # On PostgreSQL each statement is a round trip, and a hundred crowds' would hold up joins and payouts.
        self.count = (
            self.read
            if sqlite
            else Executor(database, shares_transactions=True, writes=False, on_health=self._note_read)
        )
        self._long_reads = FairPool(LONG_READS_AT_ONCE, "long-read")

    async def read_long(
        self, work: Callable[[Connection, *Arguments], Answer], *arguments: *Arguments
    ) -> Answer:
        """Run a slow read out of the way of live play. Visitors take turns at these."""

        def run() -> Answer:
            with self.database.reading() as connection:
                return work(connection, *arguments)

        return await self._long_reads.run(run)

    async def run_long(
        self, work: Callable[[Database, *Arguments], Answer], *arguments: *Arguments
    ) -> Answer:
        """Run slow work as `read_long` does, but let it open its own transactions."""
        return await self._long_reads.run(lambda: work(self.database, *arguments))

    async def close(self) -> None:
        for executor in dict.fromkeys((self.write, self.read, self.renew, self.count)):
            await executor.close()
        self._long_reads.close()

    def _note(self, failure: Unavailable | None) -> None:
        if self.stalled != (failure is not None):
            self.stalled = failure is not None
            if failure is None:
                log.info("database_back")
            else:
                log.warning("database_unavailable", cause=failure.cause)
            self._on_stall()

    def _note_read(self, failure: Unavailable | None) -> None:
        # Reads go on working when the disk is full, so only a write can clear a stall.
        if failure is not None:
            self._note(failure)


def _deliver(groups: _Cycle, answers: Sequence[Sequence[Any]]) -> None:
    for group, answered in zip(groups, answers, strict=True):
        for job, answer in zip(group, answered, strict=True):
            try:
                job.done(answer)
            except Exception:
                log.exception("answer_failed")


def _resolve(future: asyncio.Future[Any], answer: object) -> None:
    if future.done():
        return
    if isinstance(answer, Exception):
        future.set_exception(answer)
    else:
        future.set_result(answer)
