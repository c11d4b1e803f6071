"""Copying a database of any revision, as it was at one moment, while its server goes on."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel
from pydantic_core import PydanticSerializationError
from sqlalchemy import Connection, Table, select

from baccarat.clock import now_ms
from baccarat.errors import InputError
from baccarat.store.admin.backup_file import End, Header, Rows, Section, creating, row_coder
from baccarat.store.db.database import Database
from baccarat.store.db.revisions import revision_of, tables_at

# These tables say who is running and connected now, so a backup leaves them out.
_NOT_KEPT = ("nodes", "audiences", "seats")
# A line is held in memory several times over, when it is written and when it is read.
_ROWS_A_LINE = 400


class Written(NamedTuple):
    made_at: int
    rows: int
    bytes: int


def tables_kept(revision: str) -> list[Table]:
    return [table for table in tables_at(revision) if table.name not in _NOT_KEPT]


def write_backup(database: Database, path: Path) -> Written:
    if database.path is not None and path.resolve() in database_files(database.path):
        raise InputError(f"{path} is part of the database itself: choose another name for the backup")
    count = 0
    with creating(path) as stream, database.reading() as connection:
        header = Header(revision=str(revision_of(connection, database)), made_at=now_ms())
        stream.write(_line(header))
        for table in tables_kept(header.revision):
            section = Section(table=table.name, columns=table.c.keys())
            stream.write(_line(section))
            coder = row_coder(table, section.columns)
            for rows in _batches(connection, table):
                try:
                    stream.write(coder.dump_json(rows, warnings="error") + b"\n")
                except PydanticSerializationError:
                    raise InputError(
                        f"{database.name} is damaged: its table {table.name} holds a value of the wrong type"
                    ) from None
                count += len(rows)
        stream.write(_line(End(rows=count)))
    return Written(header.made_at, count, path.stat().st_size)


def database_files(path: Path) -> list[Path]:
    """List a SQLite file and the files that are kept beside it."""
    return [Path(f"{path}{suffix}") for suffix in ("", "-wal", "-shm", "-journal", ".lock")]


def _line(mark: BaseModel) -> bytes:
    return mark.model_dump_json().encode() + b"\n"


def _batches(connection: Connection, table: Table) -> Iterator[Rows]:
    # An audit file may be megabytes long.
    at_once = 1 if any(column.type.python_type is bytes for column in table.c) else _ROWS_A_LINE
    with connection.execute(select(table).execution_options(yield_per=at_once)) as result:
        for rows in result.partitions():
            yield list(map(tuple, rows))
