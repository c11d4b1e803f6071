"""The big screens that the host has let in at each table."""

from pydantic import BaseModel
from sqlalchemy import Connection, select

from baccarat.store.db import meta
from baccarat.store.db.schema import tables


class Screens(BaseModel):
    """`generation` counts the times that all were unpaired, each of which ends the host's link."""

    generation: int = 0
    codes: list[str] = []


def load(connection: Connection, table: str) -> Screens:
    return Screens.model_validate_json(meta.get(connection, f"screens {table}") or "{}")


def load_with_key(connection: Connection, table: str) -> tuple[Screens, bool, str | None]:
    """Return a table's screens, whether the table exists, and its key if it is private."""
    row = connection.execute(select(tables.c.code).where(tables.c.id == table)).first()
    return load(connection, table), row is not None, row.code if row else None


def save(connection: Connection, table: str, screens: Screens) -> None:
    meta.put(connection, f"screens {table}", screens.model_dump_json())
