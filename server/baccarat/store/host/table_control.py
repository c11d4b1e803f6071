"""What the host's actions read of a table before they change it."""

from sqlalchemy import Connection, select

from baccarat.game.facts import TableRecord
from baccarat.store.db.schema import shoes, tables
from baccarat.store.play.tables import load


def lock(connection: Connection, table: str) -> TableRecord:
    """Return the table, which neither another host nor its dealer can change until this transaction ends."""
    connection.execute(select(tables.c.id).where(tables.c.id == table).with_for_update())
    return load(connection, table)


def live_shoe(connection: Connection, table: str) -> tuple[str, int] | None:
    """Return the id and the number of the shoe in play."""
    latest = select(tables.c.shoe).where(tables.c.id == table).scalar_subquery()
    query = select(shoes.c.id, shoes.c.number).where(shoes.c.id == latest, shoes.c.ended.is_(None))
    row = connection.execute(query).first()
    return (row.id, row.number) if row else None
