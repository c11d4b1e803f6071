"""The SQL of live play, on either database: statements written out, and many rows to a statement.

Python's SQLite driver gives up the GIL for every row, and waits for the event loop to hand it back.
So rows cross as one JSON value each way. Only constants are ever formatted into the SQL.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import Connection

from baccarat.store.db.database import is_sqlite, sqlite_driver

Rows = Sequence[Sequence[Any]]


def execute(connection: Connection, sql: str, *, lock: object = "", **parameters: object) -> Rows:
    """Run `sql` with its `:named` parameters, and return any rows. `lock` ends it on PostgreSQL alone.

    SQLite runs most statements in less time than SQLAlchemy takes to pass them on, so they go to its driver.
    """
    if driver := sqlite_driver(connection):
        return driver.execute(sql, parameters).fetchall()
    result = connection.exec_driver_sql(_for_psycopg(f"{sql} {lock}"), parameters)
    return result.all() if result.returns_rows else ()


def run(connection: Connection, sql: str, given: str, rows: Rows, **parameters: object) -> Rows:
    """Run `sql`, in which `{given}` is a table of `rows`. `given` names its columns: `id:text, stake`."""
    if not rows:
        return ()
    return execute(
        connection, _with_given(is_sqlite(connection), sql, given), given=_json(rows), **parameters
    )


def fetch(
    connection: Connection,
    columns: str,
    source: str,
    given: str = "",
    rows: Rows = (),
    *,
    lock: str = "",
    **parameters: object,
) -> Rows:
    """Run `SELECT columns FROM source`, in no order."""
    if given:
        parameters["given"] = _json(rows)
    if is_sqlite(connection):
        sql = _with_given(True, f"SELECT json_group_array(json_array({columns})) FROM {source}", given)
        found: Rows = from_json(execute(connection, sql, **parameters)[0][0])
        return found
    sql = _with_given(False, f"SELECT {columns} FROM {source}", given)
    return execute(connection, sql, lock=lock, **parameters)


def _json(rows: Rows) -> str:
    return to_json(rows).decode()


@cache
def _for_psycopg(sql: str) -> str:
    return re.sub(r":(\w+)", r"%(\1)s", sql.replace("%", "%%"))


@cache
def _with_given(sqlite: bool, sql: str, given: str) -> str:
    columns = []
    for index, column in enumerate(given.split(",") if given else ()):
        name, _, kind = column.strip().partition(":")
        cell = (
            f"json_extract(value, '$[{index}]')"
            if sqlite
            else f"CAST(value ->> {index} AS {kind or 'bigint'})"
        )
        columns.append(f"{cell} AS {name}")
    source = "json_each(:given)" if sqlite else "jsonb_array_elements(CAST(:given AS jsonb))"
    return sql.replace("{given}", f"(SELECT {', '.join(columns)} FROM {source}) AS given")
