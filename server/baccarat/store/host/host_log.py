"""All that the host has done. Lines cannot be changed, so they hold no name, code or chat."""

from functools import cache, partial
from typing import Literal, NamedTuple

from pydantic_core import from_json, to_json
from sqlalchemy import ColumnElement, Connection, func, insert, or_, select, text, true

from baccarat.game.user_text import clean_code
from baccarat.protocol.api import Page
from baccarat.protocol.parts import HostAction
from baccarat.store.db import paging
from baccarat.store.db.paging import AnyRow
from baccarat.store.db.schema import entrants, host_log, players, tables, tournaments
from baccarat.store.people.players import person

Action = Literal[
    "create_table",
    "edit_table",
    "open_table",
    "pause_table",
    "close_table",
    "end_shoe",
    "correct_cards",
    "void_round",
    "make_private",
    "make_public",
    "change_code",
    "pair_screen",
    "unpair_screens",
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
    "create_tournament",
    "edit_tournament",
    "start_tournament",
    "pause_tournament",
    "resume_tournament",
    "cancel_tournament",
    "add_house_players",
    "remove_entrant",
    "give_role",
    "revoke_role",
    "rename",
    "recovery_link",
    "delete_player",
    "take_back_grant",
    "edit_club",
    "announce",
    "end_announcement",
]

_LINES = select(host_log, tables.c.settings, players.c.id, players.c.name).select_from(
    host_log.outerjoin(tables).outerjoin(players)
)
_MADE_PRIVATE = (
    select(host_log.c.table_id, func.max(host_log.c.key).label("key"))
    .where(host_log.c.action == "make_private")
    .group_by(host_log.c.table_id)
    .subquery()
)
_TABLES_BET_AT = text(
    """SELECT DISTINCT r.table_id FROM ledger l CROSS JOIN rounds r
       WHERE l.kind = 'settlement' AND l.player = :player AND r.key = l.round"""
)


class Reader(NamedTuple):
    """A reader is anyone but the host. `keyed` has the private tables whose key they hold."""

    player: int | None
    keyed: list[str]
    key: str | None = None


def append(
    connection: Connection,
    action: Action,
    now: int,
    table: str | None = None,
    player: int | None = None,
    /,
    **details: object,
) -> HostAction:
    """A detail named `by` is the role that acted, which is otherwise the host."""
    line = {
        "at": now,
        "action": action,
        "table_id": table,
        "player": player,
        "tournament": details.get("tournament"),
    }
    key = connection.execute(
        insert(host_log).returning(host_log.c.key), line | {"details": to_json(details).decode()}
    ).scalar_one()
    return _line(connection.execute(_LINES.where(host_log.c.key == key)).one())


def page(connection: Connection, reader: Reader | None, before: int | None, limit: int) -> Page[HostAction]:
    """With no `reader`, every line is shown. A line that was once public stays public."""
    inside = true() if reader is None else _open_to(connection, reader)
    query = (
        _LINES.add_columns(inside.label("inside"), _MADE_PRIVATE.c.key.label("made_private"))
        .outerjoin(_MADE_PRIVATE, _MADE_PRIVATE.c.table_id == host_log.c.table_id)
        .where(or_(inside, host_log.c.key <= _MADE_PRIVATE.c.key))
    )
    public_name = cache(partial(_public_name, connection))

    def line(row: AnyRow) -> HostAction:
        return _line(row, None if row.inside else public_name(row.table_id, row.made_private))

    return paging.page(connection, query, host_log.c.key, before, limit, line)


def _open_to(connection: Connection, reader: Reader) -> ColumnElement[bool]:
    # Those who bet at a table read its lines, so a host cannot hide them by changing its link.
    known = list(reader.keyed)
    if reader.player is not None:
        known += connection.scalars(_TABLES_BET_AT, {"player": reader.player})
    entered = select(entrants.c.tournament).where(entrants.c.player == (reader.player or 0))
    hidden = select(tournaments.c.id).where(
        tournaments.c.code != clean_code(reader.key or ""), tournaments.c.id.not_in(entered)
    )
    return or_(tables.c.code.is_(None), host_log.c.table_id.in_(known)) & or_(
        host_log.c.tournament.is_(None), host_log.c.tournament.not_in(hidden)
    )


def _public_name(connection: Connection, table: str, made_private: int) -> str | None:
    """Return a table's last public name, if it has been renamed since it was made private."""
    edits = connection.execute(
        select(host_log.c.key, host_log.c.details)
        .where(host_log.c.table_id == table, host_log.c.action.in_(("create_table", "edit_table")))
        .order_by(host_log.c.key.desc())
    )
    names = [(key, name) for key, details in edits if (name := from_json(details).get("name")) is not None]
    if not names or names[0][0] < made_private:
        return None
    return next((name for key, name in names if key < made_private), "") or table


def _line(row: AnyRow, table_name: str | None = None) -> HostAction:
    details = from_json(row.details)
    return HostAction(
        id=str(row.key),
        at=row.at,
        action=row.action,
        role=details.pop("by", "host"),
        table=row.table_id,
        table_name=row.settings and (table_name or from_json(row.settings)["name"] or row.table_id),
        player=row.id and person(row.id, row.name),
        details=details,
    )
