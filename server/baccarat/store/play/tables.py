"""Tables as the host has set them, and the state that their dealers save."""

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic import ValidationError
from sqlalchemy import Connection, func, insert, select, update

from baccarat.clock import now_ms
from baccarat.config import DEFAULT_TABLES, MAX_TABLES, TableSettings, explain
from baccarat.errors import InputError
from baccarat.game import table_setup
from baccarat.game.facts import TableRecord
from baccarat.protocol.parts import HostAction, TableStatus
from baccarat.store.db import bulk, leases, meta
from baccarat.store.db.schema import OWN_SCOPE, tables
from baccarat.store.host import host_log

_RECORDS = """SELECT id, position, settings, status, code, chat_on, locked_at, end_shoe, changes, state,
                     scope, house_until FROM tables"""


class TableMark(NamedTuple):
    """A mark holds just enough to tell who deals a table, and whether a node has missed something."""

    id: str
    position: int
    dealer: str | None
    state_version: int
    changes: int


def load(connection: Connection, table: str) -> TableRecord:
    return _record(*bulk.execute(connection, f"{_RECORDS} WHERE id = :table", table=table)[0])


def load_all(connection: Connection) -> list[TableRecord]:
    """Return every table but those of tournaments that have finished with them."""
    return [
        _record(*row) for row in bulk.execute(connection, f"{_RECORDS} WHERE NOT finished ORDER BY position")
    ]


def load_some(connection: Connection, wanted: Iterable[str]) -> list[TableRecord]:
    """Return those of the tables that exist."""
    sql = f"{_RECORDS} WHERE id IN (SELECT id FROM {{given}})"
    return [_record(*row) for row in bulk.run(connection, sql, "id:text", [(table,) for table in wanted])]


def ids(connection: Connection) -> list[str]:
    return [row[0] for row in bulk.fetch(connection, "id", "tables")]


def marks(connection: Connection) -> list[TableMark]:
    """List the tables that need a dealer."""
    rows = bulk.fetch(connection, "id, position, dealer, state_version, changes", "tables WHERE NOT finished")
    return sorted(TableMark(*row) for row in rows)


def next_position(connection: Connection) -> int:
    """Tables are numbered as they are made. The lobby lists them so, and nodes share them out so."""
    return connection.execute(select(func.count()).select_from(tables)).scalar_one()


def create(connection: Connection, settings: TableSettings, scope: str = OWN_SCOPE) -> None:
    position = next_position(connection)
    row = {"id": settings.id, "position": position, "settings": settings.model_dump_json(), "scope": scope}
    connection.execute(insert(tables), row)


def change_all(connection: Connection) -> None:
    """Count a change at every table. No dealer moves until this transaction ends."""
    connection.execute(update(tables).where(~tables.c.finished).values(changes=tables.c.changes + 1))


def edit_settings(
    connection: Connection, before: TableSettings, after: TableSettings, now: int
) -> HostAction | None:
    """Save and log what differs, if anything does."""
    if after == before:
        return None
    change(connection, after.id, settings=after.model_dump_json())
    return host_log.append(connection, "edit_table", now, after.id, **table_setup.differences(before, after))


def change(connection: Connection, table: str, **columns: object) -> int:
    """Set columns of a table's row, and count that as a change. Returns the count."""
    changed = update(tables).where(tables.c.id == table).values(changes=tables.c.changes + 1, **columns)
    count: int = connection.execute(changed.returning(tables.c.changes)).scalar_one()
    return count


def save_state(connection: Connection, table: str, state: str, version: int) -> None:
    sql = "UPDATE tables SET state = :state, state_version = :version WHERE id = :table"
    bulk.execute(connection, sql, table=table, state=state, version=version)


def state_version(connection: Connection, table: str) -> int:
    version: int = connection.execute(select(tables.c.state_version).where(tables.c.id == table)).scalar_one()
    return version


def apply_config(connection: Connection, configured: Sequence[TableSettings]) -> None:
    """Create the file's tables, and apply what changed in it since the last start, keeping a host's edits."""
    leases.cluster_lock(connection)
    stored = {record.id: record.settings for record in load_all(connection)}
    applied: dict[str, dict[str, Any]] = json.loads(meta.get(connection, "config") or "{}")
    # An upgrade does not open a table that the host never had.
    defaults = [table for table in DEFAULT_TABLES if not stored or table.shoe == "sealed"]
    for settings in configured or defaults:
        wanted = settings.model_dump()
        if settings.id not in stored:
            create(connection, settings)
        elif configured:
            before = applied.get(settings.id)
            # A setting that a later version added has not changed if the file leaves it at its default.
            before = before and TableSettings.model_validate(before).model_dump()
            edits = {name: value for name, value in wanted.items() if not before or before[name] != value}
            edit_settings(connection, stored[settings.id], _edited(stored[settings.id], edits), now_ms())
        if configured:
            applied[settings.id] = wanted
    meta.put(connection, "config", json.dumps(applied))


def _edited(settings: TableSettings, edits: dict[str, Any]) -> TableSettings:
    try:
        return TableSettings.model_validate(settings.model_dump() | edits)
    except ValidationError as error:
        raise InputError(
            f"the config file's change to table {settings.id} clashes with an edit made in the console: "
            f"{explain(error, TableSettings)}"
        ) from None


@lru_cache(MAX_TABLES)
def parse_settings(stored: str) -> TableSettings:
    return TableSettings.model_validate_json(stored)


def _record(
    table: str, position: int, settings: str, status: TableStatus, code: str | None, chat_on: int, *rest: Any
) -> TableRecord:
    return TableRecord(table, position, parse_settings(settings), status, code, bool(chat_on), *rest)
