"""All that the host has done. Lines cannot be changed, so they hold no name, code or chat."""

from typing import Any, Literal, NamedTuple

from pydantic_core import from_json, to_json
from sqlalchemy import ColumnElement, Connection, Row, insert, or_, select, text

from baccarat.protocol.api import Page
from baccarat.protocol.parts import HostAction
from baccarat.store.players import person
from baccarat.store.schema import host_log, players, tables

Action = Literal[
    "create_table",
    "edit_table",
    "open_table",
    "pause_table",
    "close_table",
    "end_shoe",
    "make_private",
    "make_public",
    "change_code",
    "chat_on",
    "chat_off",
    "lock_table",
    "unlock_table",
    "delete_chat",
    "grant",
    "mute",
    "unmute",
    "ban",
    "unban",
    "new_evening",
    "end_evening",
    "resume_evening",
    "restored",
]

_LINES = select(host_log, tables.c.settings, players.c.id, players.c.name).select_from(
    host_log.outerjoin(tables).outerjoin(players)
)
_TABLES_BET_AT = text(
    """SELECT DISTINCT r.table_id FROM ledger l CROSS JOIN rounds r
       WHERE l.kind = 'settlement' AND l.player = :player AND r.key = l.round"""
)


class Reader(NamedTuple):
    """Someone other than the host. `keyed` has the private tables whose key they hold."""

    player: int | None
    keyed: list[str]


def append(
    connection: Connection,
    action: Action,
    now: int,
    table: str | None = None,
    player: int | None = None,
    /,
    **details: object,
) -> HostAction:
    line = {"at": now, "action": action, "table_id": table, "player": player}
    key = connection.execute(
        insert(host_log).returning(host_log.c.key), line | {"details": to_json(details).decode()}
    ).scalar_one()
    return _line(connection.execute(_LINES.where(host_log.c.key == key)).one())


def page(connection: Connection, reader: Reader | None, before: int | None, limit: int) -> Page[HostAction]:
    """With no `reader`, every line."""
    query = _LINES if reader is None else _LINES.where(_open_to(connection, reader))
    if before is not None:
        query = query.where(host_log.c.key < before)
    rows = connection.execute(query.order_by(host_log.c.key.desc()).limit(limit + 1)).all()
    following = str(rows[limit - 1].key) if len(rows) > limit else None
    return Page(items=[_line(row) for row in rows[:limit]], next=following)


def _open_to(connection: Connection, reader: Reader) -> ColumnElement[bool]:
    # Otherwise a host could hide what they did to a table's players by changing its link.
    known = list(reader.keyed)
    if reader.player is not None:
        known += connection.scalars(_TABLES_BET_AT, {"player": reader.player})
    return or_(tables.c.code.is_(None), host_log.c.table_id.in_(known))


def _line(row: Row[*tuple[Any, ...]]) -> HostAction:
    return HostAction(
        id=str(row.key),
        at=row.at,
        action=row.action,
        table=row.table_id,
        table_name=row.settings and (from_json(row.settings)["name"] or row.table_id),
        player=row.id and person(row.id, row.name),
        details=from_json(row.details),
    )
