"""The schema's revisions: which one a database has, what each looks like, and the way from one to another."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, MetaData, Table, create_engine, inspect

from baccarat.errors import InputError, Unavailable
from baccarat.store.db import leases
from baccarat.store.db.database import Database, is_sqlite
from baccarat.store.db.schema import metadata

VERSION_TABLE = "alembic_version"

_PACKAGE = Path(__file__).parents[2]
# The migrations are inside the package once it is installed, and at the top of a checkout.
MIGRATIONS = (
    _PACKAGE / "migrations" if (_PACKAGE / "migrations").is_dir() else _PACKAGE.parents[1] / "migrations"
)


class NewerSchema(InputError):
    """The database was written by a later version of this program."""


def latest_revision() -> str:
    return str(ScriptDirectory(MIGRATIONS).get_current_head())


def is_known(revision: str) -> bool:
    return revision in {script.revision for script in ScriptDirectory(MIGRATIONS).walk_revisions()}


def revision_of(connection: Connection, database: Database) -> str | None:
    """Return the schema's revision, or None where there is no schema yet."""
    found = MigrationContext.configure(connection).get_current_revision()
    names = set(inspect(connection).get_table_names())
    if found is None:
        if clashes := sorted(names & set(metadata.tables)):
            raise InputError(f"{database.name} belongs to another program: it has a table named {clashes[0]}")
    elif not is_known(found):
        if not names >= {"ledger", "shoes"}:
            raise InputError(f"{database.name} belongs to another program: its schema is {found}")
        raise NewerSchema(
            f"{database.name} was written by a newer version of baccarat-table (schema {found}), "
            "and has been left untouched: upgrade this program"
        )
    return found


@cache
def tables_at(revision: str) -> tuple[Table, ...]:
    """List the tables that the migrations make up to `revision`, each after those that it refers to."""
    engine, found = create_engine("sqlite://"), MetaData()
    with engine.begin() as connection:
        upgrade(connection, revision)
        found.reflect(connection)
    engine.dispose()
    return tuple(table for table in found.sorted_tables if table.name != VERSION_TABLE)


@contextmanager
def changing_schema(database: Database) -> Iterator[Connection]:
    """Open one transaction, however long, in which tables may be rebuilt."""
    try:
        with database.writing() as connection:
            if is_sqlite(connection):
                # Rebuilding a table with foreign keys on deletes or orphans the rows that refer to it,
                # and they can be turned off only between transactions.
                for statement in ("COMMIT", "PRAGMA foreign_keys = OFF", "BEGIN IMMEDIATE"):
                    connection.exec_driver_sql(statement)
            else:
                connection.exec_driver_sql(
                    "SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0"
                )
            leases.cluster_lock(connection)
            yield connection
            check_references(connection)
    finally:
        # The pool must not lend that connection again.
        database.close()


def check_references(connection: Connection) -> None:
    """SQLite's foreign keys are off while its schema changes, so this checks them all at once."""
    if is_sqlite(connection) and (orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first()):
        raise Unavailable(f"a row of {orphan[0]} refers to a missing row of {orphan[2]}")


def upgrade(connection: Connection, revision: str = "head") -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)
