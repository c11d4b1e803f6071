"""Opening a database: one server to a SQLite file, and the schema brought up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock, Timeout
from sqlalchemy import Connection, inspect

from baccarat.errors import InputError, Unavailable
from baccarat.store import leases
from baccarat.store.database import Database, is_sqlite
from baccarat.store.schema import metadata

_PACKAGE = Path(__file__).parents[1]
# Inside the package once installed, and at the top of a checkout.
MIGRATIONS = (
    _PACKAGE / "migrations" if (_PACKAGE / "migrations").is_dir() else _PACKAGE.parents[1] / "migrations"
)


@contextmanager
def as_input_error(database: Database) -> Iterator[None]:
    """For a command, a database that cannot be reached is one clear line."""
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
            # It will hold the signing key and the live shoes' seeds.
            database.path.touch(mode=0o600)
        with database.reading() as connection:
            found = revision_of(connection, database)
        if database.path is not None:
            with closing(sqlite3.connect(database.path)) as driver:
                driver.execute("PRAGMA journal_mode = WAL")
                if found not in (None, latest_revision()):
                    _keep_copy(
                        driver, database.path.with_name(f"{database.path.name}.before-{latest_revision()}")
                    )
        if found != latest_revision():
            with database.writing() as connection:
                upgrade(connection)


def require_current(database: Database) -> None:
    """For commands that only read: there must be a database, of this version."""
    with as_input_error(database):
        found = None
        if database.path is None or database.path.exists():
            with database.reading() as connection:
                found = revision_of(connection, database)
    if found is None:
        raise InputError(f"there is no baccarat database at {database.name}")
    if found != latest_revision():
        raise InputError(
            f"{database.name} is from an older version: start `baccarat serve` once to upgrade it"
        )


def revision_of(connection: Connection, database: Database) -> str | None:
    """The schema's revision, or None where there is no schema yet."""
    found = MigrationContext.configure(connection).get_current_revision()
    if found is None:
        if clashes := sorted(set(inspect(connection).get_table_names()) & set(metadata.tables)):
            raise InputError(f"{database.name} belongs to another program: it has a table named {clashes[0]}")
    elif found not in {script.revision for script in _scripts().walk_revisions()}:
        raise InputError(
            f"{database.name} was written by a newer version of baccarat-table (schema {found}), "
            "and has been left untouched: upgrade this program"
        )
    return found


def latest_revision() -> str:
    return str(_scripts().get_current_head())


def upgrade(connection: Connection, revision: str = "head") -> None:
    if not is_sqlite(connection):
        connection.exec_driver_sql(
            "SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0"
        )
    leases.take_turn(connection)
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)


def _scripts() -> ScriptDirectory:
    return ScriptDirectory(MIGRATIONS)


def _keep_copy(driver: sqlite3.Connection, path: Path) -> None:
    path.touch(mode=0o600)
    with closing(sqlite3.connect(path)) as copy:
        driver.backup(copy)
