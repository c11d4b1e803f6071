"""Many rows in one statement, in and out, on either database.

Python's SQLite driver gives up the GIL for every row, and waits for the event loop to hand it back.
So rows cross as one JSON value each way. Only constants are ever formatted into the SQL.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import Connection, TextClause, text

from baccarat.store.database import is_sqlite

Rows = Sequence[Sequence[Any]]


def run(connection: Connection, sql: str, given: str, rows: Rows, **parameters: object) -> None:
    """Run `sql`, in which `{given}` is a table of `rows`. `given` names its columns: `id:text, stake`."""
    if rows:
        statement = _statement(is_sqlite(connection), sql, given, "")
        connection.execute(statement, {"given": to_json(rows).decode(), **parameters})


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
    """`SELECT columns FROM source`, in no order. `lock` is a closing clause for PostgreSQL alone."""
    if given:
        parameters["given"] = to_json(rows).decode()
    if is_sqlite(connection):
        sql = f"SELECT json_group_array(json_array({columns})) FROM {source}"
        found: Rows = from_json(connection.execute(_statement(True, sql, given, ""), parameters).scalar_one())
        return found
    return connection.execute(
        _statement(False, f"SELECT {columns} FROM {source}", given, lock), parameters
    ).all()


@cache
def _statement(sqlite: bool, sql: str, given: str, lock: str) -> TextClause:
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
    return text(sql.replace("{given}", f"(SELECT {', '.join(columns)} FROM {source}) AS given") + f" {lock}")
