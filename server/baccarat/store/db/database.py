"""Connections to SQLite or PostgreSQL, set up so that a commit is on disk."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import platformdirs
from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url

from baccarat.errors import InputError, Unavailable

OLDEST_SQLITE = (3, 35)
SQLITE_BUSY_SECONDS = 5
FAILURES = (exc.DBAPIError, exc.TimeoutError, sqlite3.Error)

_BEGIN = {True: "BEGIN IMMEDIATE", False: "BEGIN"}
# A frozen node's row locks must end before its lease does, or the next dealer would wait on them.
# A writer that has waited for a lock must see what its holder committed, whatever the server's default level.
_POSTGRES_WRITER = """
    SET idle_in_transaction_session_timeout = '2500ms'; SET lock_timeout = '5s'; SET jit = off;
    SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL READ COMMITTED;
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
"""
_POSTGRES_READER = """
    SET idle_in_transaction_session_timeout = '10min'; SET jit = off;
    SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY
"""
_POSTGRES_NETWORK = {
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "keepalives_interval": 1,
    "tcp_user_timeout": 8000,
    "client_encoding": "utf8",
}
_EXAMPLES = "write sqlite:///relative.db, sqlite:////absolute.db or postgresql://user:password@host/name"

Answer = TypeVar("Answer")


class Database:
    """One database, named by a URL as people write it. None means the file in the user's data folder."""

    def __init__(self, url: str | None) -> None:
        self.url = _parse(url)
        self.path = Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None
        if self.path is not None and sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise InputError(f"this Python has SQLite {sqlite3.sqlite_version}, and 3.35 or later is needed")
        # The first sign of damage is kept, because statements that miss the damaged page go on working.
        self.damage: str | None = None
        self.name = str(self.path or self.url.set(drivername="postgresql", query={}))
        self._writer = self._engine(writes=True)
        self._reader = self._engine(writes=False)

    def writing(self) -> AbstractContextManager[Connection]:
        """Open a transaction that commits at the end of the block."""
        return self._transaction(writes=True)

    def reading(self) -> AbstractContextManager[Connection]:
        """Open a transaction that sees the database as it was at one moment."""
        return self._transaction(writes=False)

    def close(self) -> None:
        self._reader.dispose()
        self._writer.dispose()

    def connect(self, writes: bool) -> Connection:
        return (self._writer if writes else self._reader).connect()

    def unavailable(self, failure: Exception) -> Unavailable:
        """Turn one of `FAILURES` into the error that the rest of the server knows."""
        original = getattr(failure, "orig", failure)
        # Later lines of a PostgreSQL error can quote a row, secrets included.
        cause = str(original).partition("\n")[0]
        if _is_damage(original):
            self.damage = self.damage or cause
        return Unavailable(cause)

    @contextmanager
    def _transaction(self, writes: bool) -> Iterator[Connection]:
        try:
            with self.connect(writes) as connection, connection.begin():
                if driver := sqlite_driver(connection):
                    driver.execute(_BEGIN[writes])
                yield connection
        except FAILURES as failure:
            raise self.unavailable(failure) from None

    def _engine(self, *, writes: bool) -> Engine:
        # Parameters hold seeds and tokens, so they stay out of error messages.
        options: dict[str, Any] = {"hide_parameters": True, "pool_size": 8, "pool_use_lifo": True}
        if self.path is not None:
            engine = create_engine(self.url, connect_args={"timeout": SQLITE_BUSY_SECONDS}, **options)
            event.listen(engine, "connect", lambda driver, _: _prepare_sqlite(driver, writes))
            return engine
        network = {name: value for name, value in _POSTGRES_NETWORK.items() if name not in self.url.query}
        try:
            engine = create_engine(self.url, connect_args=network, **options)
        except ImportError:
            raise InputError(
                'PostgreSQL needs its driver: in the checkout, run pip install ".[postgres]"'
            ) from None
        settings = _POSTGRES_WRITER if writes else _POSTGRES_READER
        event.listen(engine, "connect", lambda driver, _: _prepare_postgres(driver, settings))
        return engine


class Transactions:
    """One thread's transactions, one after another.

    On SQLite they keep one connection, since taking it from the pool costs more than most of them do.
    """

    def __init__(self, database: Database, writes: bool) -> None:
        self._database = database
        self._writes = writes
        self._kept: Connection | None = None

    def run(self, work: Callable[[Connection], Answer]) -> Answer:
        database = self._database
        if database.path is None:
            with database.writing() if self._writes else database.reading() as connection:
                return work(connection)
        try:
            connection = self._kept = self._kept or database.connect(self._writes)
            driver = sqlite_driver(connection)
            assert driver is not None
            driver.execute(_BEGIN[self._writes])
            # The driver commits at the end of this block, or rolls back.
            with driver:
                return work(connection)
        except FAILURES as failure:
            self.close()
            raise database.unavailable(failure) from None

    def close(self) -> None:
        kept, self._kept = self._kept, None
        if kept is not None:
            with suppress(*FAILURES):
                kept.close()


def sqlite_driver(connection: Connection) -> sqlite3.Connection | None:
    driver = connection.connection.dbapi_connection
    return driver if isinstance(driver, sqlite3.Connection) else None


def is_sqlite(connection: Connection) -> bool:
    return connection.dialect.name == "sqlite"


def _parse(url: str | None) -> URL:
    if url is None:
        return URL.create(
            "sqlite", database=str(platformdirs.user_data_path("baccarat-table") / "baccarat.db")
        )
    try:
        parsed = make_url(url)
    except (exc.ArgumentError, ValueError):
        raise InputError(f"the database URL cannot be read: {_EXAMPLES}") from None
    if parsed.get_backend_name() in ("postgres", "postgresql"):
        return parsed.set(drivername="postgresql+psycopg")
    if parsed.get_backend_name() != "sqlite":
        raise InputError(f"{parsed.get_backend_name()} databases are not supported: {_EXAMPLES}")
    if parsed.host or not parsed.database or parsed.database == ":memory:":
        raise InputError(f"a SQLite database needs a file: {_EXAMPLES}")
    return URL.create("sqlite", database=str(Path(parsed.database).expanduser().resolve()))


def _prepare_sqlite(driver: sqlite3.Connection, writes: bool) -> None:
    driver.isolation_level = None
    driver.executescript(
        f"""
        PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;
        PRAGMA temp_store = {"MEMORY" if writes else "DEFAULT"};
        PRAGMA cache_size = {-16384 if writes else -4096};
        PRAGMA journal_size_limit = 67108864; PRAGMA query_only = {int(not writes)};
        """
    )


def _prepare_postgres(driver: Any, settings: str) -> None:
    driver.execute(settings)
    driver.commit()


def _is_damage(error: object) -> bool:
    # The low byte of SQLite's code is its kind. PostgreSQL's two states are corrupt data and a corrupt index.
    in_sqlite = getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_CORRUPT
    return in_sqlite or getattr(error, "sqlstate", None) in ("XX001", "XX002")
