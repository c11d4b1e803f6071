"""A table's latest lines of chat. Older ones are not kept."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, insert, select

from baccarat.errors import no_such
from baccarat.protocol.socket import MAX_CHAT_LINES, ChatLine
from baccarat.store.db.schema import chat, players
from baccarat.store.people.players import Player, person
from baccarat.store.play import tables

# A deleted line is given as its table, that table's count of changes, and its id.
Deleted = tuple[str, int, int]


def say(connection: Connection, table: str, player: Player, text: str, now: int) -> tuple[int, ChatLine]:
    """Return the table's count of changes, and the line."""
    change = tables.change(connection, table)
    connection.execute(
        insert(chat), {"table_id": table, "change": change, "player": player.key, "at": now, "text": text}
    )
    here = chat.c.table_id == table
    kept = select(chat.c.change).where(here).order_by(chat.c.change.desc()).limit(MAX_CHAT_LINES)
    connection.execute(delete(chat).where(here, chat.c.change.not_in(kept)))
    return change, ChatLine(id=str(change), at=now, player=player.person, text=text)


def remove(connection: Connection, table: str, line: int) -> tuple[Deleted, int]:
    """Delete a line, and return it with its author."""
    change = tables.change(connection, table)
    removed = delete(chat).where(chat.c.table_id == table, chat.c.change == line).returning(chat.c.player)
    if (author := connection.scalar(removed)) is None:
        raise no_such("chat line")
    return (table, change, line), author


def forget(connection: Connection, player: int) -> list[Deleted]:
    """Delete all of a player's lines."""
    own = select(chat.c.table_id, chat.c.change).where(chat.c.player == player).order_by(chat.c.table_id)
    gone = [(table, tables.change(connection, table), line) for table, line in connection.execute(own).all()]
    connection.execute(delete(chat).where(chat.c.player == player))
    return gone


def lines_at(connection: Connection, wanted: Collection[str]) -> dict[str, list[ChatLine]]:
    query = (
        select(chat, players.c.id, players.c.name, players.c.colour)
        .join(players)
        .where(chat.c.table_id.in_(wanted), ~players.c.banned)
    )
    found: dict[str, list[ChatLine]] = {table: [] for table in wanted}
    for row in connection.execute(query.order_by(chat.c.change)):
        who = person(row.id, row.name, row.colour)
        found[row.table_id].append(ChatLine(id=str(row.change), at=row.at, player=who, text=row.text))
    return found
