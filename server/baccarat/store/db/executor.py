"""The database for the event loop: one thread that writes, one that reads, and a few for long reads.

Jobs that queue up while an executor is busy run together in its next cycle, so a thousand bets cost a few
statements and one commit.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

import structlog
from sqlalchemy import Connection, exc

from baccarat.errors import Unavailable
from baccarat.fair_pool import FairPool
from baccarat.store.db.database import Database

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


class Executor:
    """An executor runs jobs on one thread, and answers them on the event loop in the order that they ran."""

    _alarm: asyncio.TimerHandle

    def __init__(
        self,
        transaction: Callable[[], AbstractContextManager[Connection]],
        *,
        shares_transactions: bool,
        writes: bool,
        on_health: Callable[[Unavailable | None], None],
    ) -> None:
        self._transaction = transaction
        self._shares_transactions = shares_transactions
        self._writes = writes
        self._on_health = on_health
        self._waiting: deque[_Job] = deque()
        self._stuck = False
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="writer" if writes else "reader")
        self._running: asyncio.Task[None] | None = None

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
        if self._running is None:
            self._running = asyncio.create_task(self._run_waiting())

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
        if self._running is not None:
            await asyncio.wait([self._running], timeout=STALLED_AFTER_SECONDS)
        self._thread.shutdown(wait=False)

    async def _run_waiting(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batches: dict[Batch[Any, Any], list[_Job]] = {}
            for _ in range(min(len(self._waiting), MAX_JOBS_A_CYCLE)):
                job = self._waiting.popleft()
                if job.after is not None:
                    batches.setdefault(job.after, [])
                batches.setdefault(job.batch, []).append(job)
                if len(batches) >= MAX_BATCHES_A_CYCLE:
                    break
            groups = [group for group in batches.values() if group]
            for together in [groups] if self._shares_transactions else [[group] for group in groups]:
                self._watch(STALLED_AFTER_SECONDS)
                try:
                    answers = await loop.run_in_executor(self._thread, self._run, together)
                    self._on_health(None)
                except Unavailable as failure:
                    answers = [[failure] * len(group) for group in together]
                    self._on_health(failure)
                self._alarm.cancel()
                self._stuck = False
                _deliver(together, answers)
            if self._writes and sum(map(len, groups)) > 1 and len(self._waiting) < MAX_BATCHES_A_CYCLE:
                await asyncio.sleep(GATHER_SECONDS)
        self._running = None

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

    def _run(self, groups: list[list[_Job]]) -> list[Sequence[Any]]:
        answers: list[Sequence[Any]] = []
        alone = len(groups) == 1
        try:
            with self._transaction() as connection:
                for group in groups:
                    try:
                        with _savepoint(connection) if self._writes and not alone else nullcontext():
                            answers.append(group[0].batch(connection, [job.item for job in group]))
                    except Exception as error:
                        # One job's mistake must not undo the others that share its commit.
                        if alone or _ends_transaction(error):
                            raise
                        answers.append([_without_row_values(error)] * len(group))
        except Unavailable:
            raise
        except Exception as error:
            return [[error] * len(group) for group in groups]
        return answers


class Store:
    """`await store.write(work, *arguments)` commits, and `store.read` sees every earlier commit."""

    def __init__(self, database: Database, on_stall: Callable[[], None]) -> None:
        self.database = database
        self.stalled = False
        self._on_stall = on_stall
        sqlite = database.path is not None
        # On PostgreSQL, two jobs in one transaction would take their row locks in no agreed order.
        self.write = Executor(database.writing, shares_transactions=sqlite, writes=True, on_health=self._note)
        self.read = Executor(
            database.reading, shares_transactions=True, writes=False, on_health=self._note_read
        )
        # A lease is renewed on a connection of its own, which never waits behind a player's row lock.
        self.renew = (
            self.write
            if sqlite
            else Executor(database.writing, shares_transactions=False, writes=True, on_health=self._note_read)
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
        for executor in (self.write, self.read, self.renew):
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


@contextmanager
def _savepoint(connection: Connection) -> Iterator[None]:
    # `begin_nested` gives each savepoint a new name, so neither SQLAlchemy nor SQLite can reuse a statement.
    connection.exec_driver_sql("SAVEPOINT job")
    try:
        yield
    except Exception as error:
        if not _ends_transaction(error):
            connection.exec_driver_sql("ROLLBACK TO job")
        raise
    connection.exec_driver_sql("RELEASE job")


def _ends_transaction(error: Exception) -> bool:
    return isinstance(error, exc.DBAPIError) and not isinstance(error, exc.IntegrityError)


def _without_row_values(error: Exception) -> Exception:
    return Unavailable(str(error.orig)) if isinstance(error, exc.IntegrityError) else error


def _deliver(groups: list[list[_Job]], answers: Sequence[Sequence[Any]]) -> None:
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
