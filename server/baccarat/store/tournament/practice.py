"""Practice tournaments, each of which belongs to one player."""

from sqlalchemy import Connection, select, update

from baccarat.store.db.schema import tables, tournaments


def in_play(connection: Connection) -> dict[int, str]:
    """Return the practice tournaments that have not ended, by their players' keys."""
    query = select(tournaments.c.practice_of, tournaments.c.id).where(
        tournaments.c.practice_of.is_not(None), tournaments.c.status.in_(("running", "paused"))
    )
    return {row.practice_of: row.id for row in connection.execute(query)}


def abandon(connection: Connection, tournament: str, table: str) -> None:
    """The table plays out its hand and reveals its shoe, as after a host's cancel."""
    connection.execute(update(tables).where(tables.c.id == table).values(status="closed"))
    connection.execute(update(tournaments).where(tournaments.c.id == tournament).values(status="cancelled"))
