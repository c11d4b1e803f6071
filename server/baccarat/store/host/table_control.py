"""What the host can do to a table. Each change is logged in its own transaction, and none touches a round."""

import itertools
import re
import secrets
import unicodedata
from typing import NamedTuple

from sqlalchemy import Connection, select

from baccarat.config import MAX_TABLES
from baccarat.errors import Refused
from baccarat.game import table_setup
from baccarat.game.facts import TableRecord
from baccarat.protocol.console import NewTable, TableEdit
from baccarat.protocol.parts import HostAction, TableStatus
from baccarat.store.db import leases, schema
from baccarat.store.host import host_log
from baccarat.store.host.host_log import Action
from baccarat.store.play import tables

# No two of these are mistaken for each other on a screen across the room. Ten give 49 bits.
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
CODE_LENGTH = 10

_STATUS_ACTIONS: dict[TableStatus, Action] = {
    "open": "open_table",
    "paused": "pause_table",
    "closed": "close_table",
}


class Controlled(NamedTuple):
    """The table afterwards, and the new lines of the log."""

    table: TableRecord
    logged: list[HostAction]


def create(connection: Connection, order: NewTable, now: int) -> Controlled:
    leases.cluster_lock(connection)
    taken = {mark.id.lower() for mark in tables.marks(connection)}
    if len(taken) >= MAX_TABLES:
        raise Refused("too_many_tables", f"A server has at most {MAX_TABLES:,} tables.", 409)
    table = _id_for(str(order.setup.get("name", "")), taken) if order.id is None else order.id
    settings = table_setup.edited(table_setup.checked({"id": table}), order.setup)
    if table.lower() in taken:
        raise Refused("id_taken", f"There is already a table with the id {table}.", 409)
    tables.create(connection, settings)
    if order.private:
        tables.change(connection, table, code=_new_code())
    line = host_log.append(connection, "create_table", now, table, **dict(table_setup.setup_of(settings)))
    return Controlled(tables.load(connection, table), [line])


def edit(connection: Connection, table: str, order: TableEdit, now: int) -> Controlled:
    before = _hold(connection, table)
    settings = table_setup.edited(before.settings, order.setup)
    logged = [line] if (line := tables.edit_settings(connection, before.settings, settings, now)) else []

    def change(action: Action, details: dict[str, str] | None = None, **columns: object) -> None:
        tables.change(connection, table, **columns)
        logged.append(host_log.append(connection, action, now, table, **details or {}))

    if order.status is not None and order.status != before.status:
        change(_STATUS_ACTIONS[order.status], {"was": before.status}, status=order.status)
    if order.private not in (None, before.code is not None):
        change(
            "make_private" if order.private else "make_public", code=_new_code() if order.private else None
        )
    if order.chat_on not in (None, before.chat_on):
        change("chat_on" if order.chat_on else "chat_off", chat_on=order.chat_on)
    if order.locked not in (None, before.locked_at is not None):
        change("lock_table" if order.locked else "unlock_table", locked_at=now if order.locked else None)
    return Controlled(tables.load(connection, table), logged)


def change_code(connection: Connection, table: str, now: int) -> Controlled:
    if _hold(connection, table).code is None:
        raise Refused("not_private", "Only a private table has a code.", 409)
    tables.change(connection, table, code=_new_code())
    line = host_log.append(connection, "change_code", now, table)
    return Controlled(tables.load(connection, table), [line])


def end_shoe(connection: Connection, table: str, now: int) -> Controlled:
    """Have the dealer reveal the live shoe once the round in play is settled."""
    before = _hold(connection, table)
    shoes = schema.shoes.c
    latest = select(schema.tables.c.shoe).where(schema.tables.c.id == table).scalar_subquery()
    live = connection.execute(
        select(shoes.id, shoes.number).where(shoes.id == latest, shoes.ended.is_(None))
    ).first()
    if live is None:
        raise Refused("no_shoe", "No shoe is in play at this table.", 409)
    if before.end_shoe == live.id:
        return Controlled(before, [])
    tables.change(connection, table, end_shoe=live.id)
    line = host_log.append(connection, "end_shoe", now, table, shoe=live.id, number=live.number)
    return Controlled(tables.load(connection, table), [line])


def _hold(connection: Connection, table: str) -> TableRecord:
    """The table, which neither another host nor its dealer can change until this transaction ends."""
    connection.execute(select(schema.tables.c.id).where(schema.tables.c.id == table).with_for_update())
    return tables.load(connection, table)


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def _id_for(name: str, taken: set[str]) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower().replace("'", "")
    stem = "-".join(re.findall("[a-z0-9]+", plain))[:30].rstrip("-") or "table"
    numbered = (f"{stem}-{number}" for number in itertools.count(2))
    return next(table for table in itertools.chain([stem], numbered) if table not in taken)
