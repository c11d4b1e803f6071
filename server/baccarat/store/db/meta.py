"""The few values that belong to the server as a whole."""

from sqlalchemy import Connection, insert, select, update

from baccarat.protocol.parts import Evening
from baccarat.store.db.schema import meta

EVENING_AFTER = "evening_after_entry"


def get(connection: Connection, name: str) -> str | None:
    return connection.execute(select(meta.c.value).where(meta.c.name == name)).scalar()


def put(connection: Connection, name: str, value: str) -> None:
    if not connection.execute(update(meta).where(meta.c.name == name).values(value=value)).rowcount:
        connection.execute(insert(meta).values(name=name, value=value))


def keep_first(connection: Connection, name: str, value: str) -> str:
    """Store `value` unless there is one already, and return whichever stands."""
    if (found := get(connection, name)) is not None:
        return found
    put(connection, name, value)
    return value


def evening_after(connection: Connection) -> int:
    """Return the key of the ledger's last entry before the evening began, which depends on no clock."""
    return int(get(connection, EVENING_AFTER) or 0)


def put_evening(connection: Connection, value: Evening) -> None:
    put(connection, "evening", value.model_dump_json())


def evening(connection: Connection) -> Evening:
    return Evening.model_validate_json(get(connection, "evening") or '{"started_at": 0}')
