"""Opening a database: one server to a SQLite file, and the schema brought up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import structlog
from filelock import FileLock, Timeout

from baccarat.errors import InputError, Unavailable
from baccarat.store.admin.backup import write_backup
from baccarat.store.db.database import Database
from baccarat.store.db.revisions import changing_schema, latest_revision, revision_of, upgrade

log = structlog.get_logger()


@contextmanager
def as_input_error(database: Database) -> Iterator[None]:
    """Turn a failure of the database into one clear line for a command to print."""
    try:
        yield
    except Unavailable as failure:
        raise InputError(f"cannot use the database {database.name}: {failure.cause}") from None
    except (OSError, sqlite3.Error) as error:
        raise InputError(f"cannot use the database {database.name}: {error}") from None


@contextmanager
def exclusively(database: Database) -> Iterator[None]:
    """Keep other servers off a SQLite file. The system drops the lock when this process dies."""
    if database.path is None:
        yield
        return
    lock = FileLock(f"{database.path}.lock", timeout=0)
    with as_input_error(database):
        database.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            raise InputError(
                f"another server is already using {database.name}: stop it, or choose another --database"
            ) from None
    try:
        yield
    finally:
        lock.release()


def migrate(database: Database) -> None:
    """Create the schema or bring it up to date. A newer one is refused before anything is written."""
    with as_input_error(database):
        if database.path is not None and not database.path.exists():
            # The file will hold the signing key and the live shoes' seeds.
            database.path.touch(mode=0o600)
        with database.reading() as connection:
            found = revision_of(connection, database)
        latest = latest_revision()
        if database.path is not None:
            with closing(sqlite3.connect(database.path)) as driver:
                driver.execute("PRAGMA journal_mode = WAL")
            if found not in (None, latest):
                kept = Path(f"{database.path}.before-{latest}.backup")
                write_backup(database, kept)
                log.info("backup_before_upgrade", file=str(kept))
        if found != latest:
            with changing_schema(database) as connection:
                upgrade(connection)


def require_database(database: Database) -> str:
    """Return the database's revision, or raise `InputError` if there is no database."""
    with as_input_error(database):
        found = None
        if database.path is None or database.path.exists():
            with database.reading() as connection:
                found = revision_of(connection, database)
    if found is None:
        raise InputError(f"there is no baccarat database at {database.name}")
    return found


def require_current(database: Database) -> None:
    """Raise `InputError` unless the database exists and has this version's schema."""
    if require_database(database) != latest_revision():
        raise InputError(
            f"{database.name} is from an older version: start `baccarat serve` once to upgrade it"
        )
