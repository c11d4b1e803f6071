"""Putting a backup in a database's place: all of it, or nothing."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, Table, inspect, literal, select, text, update

from baccarat.clock import now_ms
from baccarat.errors import InputError, Unavailable
from baccarat.store.admin.backup import database_files, tables_kept
from baccarat.store.admin.backup_file import BackupFile, Rows, put_in_place
from baccarat.store.admin.migrate import as_input_error, exclusively
from baccarat.store.db import leases, schema
from baccarat.store.db.database import Database, is_sqlite
from baccarat.store.db.revisions import (
    VERSION_TABLE,
    NewerSchema,
    changing_schema,
    check_references,
    is_known,
    revision_of,
    tables_at,
    upgrade,
)
from baccarat.store.host import host_log

_LEASES_LEFT = text(
    "SELECT id, expires_at FROM nodes WHERE expires_at > extract(epoch FROM clock_timestamp()) * 1000"
)


@contextmanager
def restoring(database: Database, backup: BackupFile, force: bool) -> Iterator[Connection]:
    """Load the backup's data into today's schema. It replaces the database only if the block succeeds."""
    if not is_known(backup.header.revision):
        raise InputError(
            f"{backup.path} was made by a newer version of baccarat-table "
            f"(schema {backup.header.revision[:40]}): upgrade this program"
        )
    emptied = _new_file(database, database.path, force) if database.path else _dropped(database, force)
    with exclusively(database), as_input_error(database), emptied as connection:
        upgrade(connection, backup.header.revision)
        tables = tables_kept(backup.header.revision)
        for table, columns, rows in backup.batches(tables):
            _insert(connection, table, columns, rows)
        check_references(connection)
        if not is_sqlite(connection):
            _set_sequences(connection, tables)
            # Until autovacuum came by, the planner would take every table for empty.
            connection.exec_driver_sql(f"ANALYZE {_quoted([table.name for table in tables])}")
        upgrade(connection)
        # The new fences are above any that a dealer of the replaced database may still hold.
        connection.execute(update(schema.tables).values(dealer=None, fence=schema.tables.c.fence + now_ms()))
        host_log.append(connection, "restored", now_ms(), made_at=backup.header.made_at)
        yield connection


@contextmanager
def _new_file(database: Database, path: Path, force: bool) -> Iterator[Connection]:
    """A SQLite database is built beside the old file, which may be too damaged to write to."""
    readable = not path.exists() or _judge_file(database, force)
    draft = Path(f"{path}.restoring")
    try:
        _remove(database_files(draft))
        draft.touch(mode=0o600)
        with changing_schema(Database(str(URL.create("sqlite", database=str(draft))))) as connection:
            yield connection
        if path.exists():
            _prepare_replacement(path, draft, readable)
        # A log left by the old file would be replayed over the new one.
        _remove(database_files(path)[1:-1])
        put_in_place(draft, path)
    finally:
        _remove(database_files(draft))


def _judge_file(database: Database, force: bool) -> bool:
    """Refuse a file that may not be replaced. Returns whether it can be read."""
    if database.path and not database.path.is_file():
        raise InputError(f"cannot use the database {database.name}: it is not an ordinary file")
    try:
        with database.reading() as connection:
            found = revision_of(connection, database)
            if found is not None:
                _require_force(connection, database, found, force)
            elif names := inspect(connection).get_table_names():
                raise InputError(
                    f"{database.name} belongs to another program: it has a table named {names[0]}"
                )
    except NewerSchema:
        if not force:
            raise _has_data(database) from None
    except Unavailable as failure:
        if not force:
            raise InputError(
                f"{database.name} cannot be read ({failure.cause}): add --force to set it aside"
            ) from None
        return False
    finally:
        database.close()
    return True


def _prepare_replacement(path: Path, successor: Path, readable: bool) -> None:
    if hasattr(os, "chown"):
        # Root may be restoring for a server that runs as someone else.
        with suppress(PermissionError):
            os.chown(successor, path.stat().st_uid, path.stat().st_gid)
    if readable:
        # With its log folded in, the old file is whole up to the moment that it is replaced.
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(path)) as driver:
            driver.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return
    aside = Path(f"{path}.unreadable-{now_ms()}")
    for old, new in zip(database_files(path)[:-1], database_files(aside), strict=False):
        if old.exists():
            old.replace(new)


def _remove(paths: list[Path]) -> None:
    for path in paths:
        path.unlink(missing_ok=True)


@contextmanager
def _dropped(database: Database, force: bool) -> Iterator[Connection]:
    """PostgreSQL is emptied and filled in one transaction, during which no server can start."""
    with changing_schema(database) as connection:
        try:
            found = revision_of(connection, database)
        except NewerSchema:
            raise InputError(
                f"{database.name} was written by a newer version of baccarat-table, whose tables this one "
                "does not know: restore into a new, empty database"
            ) from None
        if found is not None:
            _require_no_server(connection, database)
            _require_force(connection, database, found, force)
            names = [VERSION_TABLE, *(table.name for table in tables_at(found))]
            connection.exec_driver_sql(f"DROP TABLE IF EXISTS {_quoted(names)}")
        yield connection


def _require_no_server(connection: Connection, database: Database) -> None:
    """A server that has crashed is waited for until its lease ends. One that renews its lease is alive."""
    first_seen: dict[str, int] = {}
    last_change = time.monotonic()
    while live := connection.execute(_LEASES_LEFT).all():
        if any(node not in first_seen for node, _ in live):
            last_change = time.monotonic()
        if any(first_seen.setdefault(node, until) != until for node, until in live):
            raise InputError(f"a server is using {database.name}: stop it, and every other node, first")
        # Only a lease from before the database's clock was set back stands this long without a renewal.
        if time.monotonic() - last_change > leases.LEASE_MS / 1000:
            return
        time.sleep(leases.LEASE_MS / 1000 / 20)


def _require_force(connection: Connection, database: Database, revision: str, force: bool) -> None:
    probes = (select(literal(1)).select_from(table).limit(1) for table in tables_kept(revision))
    if not force and any(connection.scalar(probe) for probe in probes):
        raise _has_data(database)


def _has_data(database: Database) -> InputError:
    return InputError(f"{database.name} already has data: add --force to replace all of it with the backup")


def _insert(connection: Connection, table: Table, columns: list[str], rows: Rows) -> None:
    marks = ", ".join(["?" if is_sqlite(connection) else "%s"] * len(columns))
    try:
        connection.exec_driver_sql(f'INSERT INTO "{table.name}" ({_quoted(columns)}) VALUES ({marks})', rows)
    except OverflowError:
        raise Unavailable(f"the backup has a number in {table.name} that is too large") from None


def _set_sequences(connection: Connection, tables: list[Table]) -> None:
    for table in tables:
        if (key := table.autoincrement_column) is not None:
            connection.exec_driver_sql(
                f"""SELECT setval(pg_get_serial_sequence('{table.name}', '{key.name}'), max("{key.name}"))
                    FROM "{table.name}" """
            )


def _quoted(names: list[str]) -> str:
    """These names come from the migrations and never from a backup, so they need no escaping."""
    return ", ".join(f'"{name}"' for name in names)
