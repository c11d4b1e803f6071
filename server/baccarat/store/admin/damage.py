"""Finding damage to the database's own files, such as an index that does not match its table."""

from sqlalchemy import Connection, text

from baccarat.errors import Unavailable
from baccarat.store.admin.books import MAX_PROBLEMS
from baccarat.store.db.database import Database, is_sqlite

_POSTGRES_INDEXES = text(
    """SELECT CAST(CAST(indexrelid AS regclass) AS text), CAST(CAST(indrelid AS regclass) AS text),
              indisvalid,
              (SELECT string_agg(pg_get_indexdef(indexrelid, place, true), ', ' ORDER BY place)
               FROM generate_series(1, indnkeyatts) place),
              coalesce(pg_get_expr(indpred, indrelid), 'true')
       FROM pg_index JOIN pg_class t ON t.oid = indrelid
       WHERE t.relnamespace = CAST(quote_ident(current_schema()) AS regnamespace) ORDER BY 1"""
)


def find_damage(database: Database) -> list[str]:
    """List what is damaged, up to `MAX_PROBLEMS` things. This reads every table and index."""
    try:
        with database.reading() as connection:
            return _in_sqlite(connection) if is_sqlite(connection) else _in_postgres(connection)
    except Unavailable:
        if database.damage is None:
            raise
        return [database.damage]


def _in_sqlite(connection: Connection) -> list[str]:
    # The check of the books reports a row that breaks a constraint, with a clearer message.
    connection.exec_driver_sql("PRAGMA ignore_check_constraints = ON")
    found = connection.exec_driver_sql(f"PRAGMA integrity_check({MAX_PROBLEMS})").scalars()
    lines = [line for finding in found for line in finding.splitlines()]
    return [line for line in lines if line != "ok" and not line.startswith("***")]


def _in_postgres(connection: Connection) -> list[str]:
    """Count each index's rows through it and without it. amcheck does more, but needs a superuser."""
    found = []
    for index, table, valid, columns, condition in connection.execute(_POSTGRES_INDEXES).all():
        rows = f"SELECT {columns} FROM {table} WHERE {condition}"
        if not valid:
            found.append(f"index {index} is marked invalid")
        elif _count(connection, f"{rows} ORDER BY {columns}", True) != _count(connection, rows, False):
            found.append(f"index {index} does not have the rows of table {table}")
    return found


def _count(connection: Connection, rows: str, by_index: bool) -> int:
    plans = {"indexscan": by_index, "seqscan": not by_index, "sort": False, "bitmapscan": False}
    for plan, allowed in plans.items():
        connection.exec_driver_sql(f"SET LOCAL enable_{plan} = {allowed}")
    return int(connection.exec_driver_sql(f"SELECT count(*) FROM ({rows}) counted").scalar_one())
