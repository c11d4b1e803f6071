"""What the host does to a table. Each change is logged in its own transaction, and none touches a round."""

import secrets

from baccarat.actions.transaction import Transaction, committed
from baccarat.config import MAX_TABLES
from baccarat.errors import Refused
from baccarat.game import codes, table_setup
from baccarat.game.facts import TableRecord
from baccarat.protocol.console import NewTable, TableEdit
from baccarat.protocol.parts import TableStatus
from baccarat.store.db import leases
from baccarat.store.host import host_log, table_control
from baccarat.store.play import tables
from baccarat.store.tournament import stages

_STATUS_ACTIONS: dict[TableStatus, host_log.Action] = {
    "open": "open_table",
    "paused": "pause_table",
    "closed": "close_table",
}


@committed
def create(tx: Transaction, order: NewTable) -> TableRecord:
    leases.cluster_lock(tx.connection)
    taken = {table.lower() for table in tables.ids(tx.connection)}
    if len(tables.marks(tx.connection)) >= MAX_TABLES:
        raise Refused("too_many_tables", f"A server has at most {MAX_TABLES:,} tables.", 409)
    table = codes.table_id(str(order.setup.get("name", "")), taken) if order.id is None else order.id
    settings = table_setup.edited(table_setup.checked({"id": table}), order.setup)
    if table.lower() in taken:
        raise Refused("id_taken", f"There is already a table with the id {table}.", 409)
    if stages.is_reserved(tx.connection, table.lower()):
        raise Refused("id_taken", f"The id {table} is kept for a tournament's table.", 409)
    tables.create(tx.connection, settings)
    tx.edited.add(table)
    if order.private:
        tx.change_table(table, code=codes.table_code(secrets.choice))
    tx.log("create_table", table, **table_setup.logged(settings))
    return tables.load(tx.connection, table)


@committed
def edit(tx: Transaction, table: str, order: TableEdit) -> TableRecord:
    before = table_control.lock(tx.connection, table)
    if order.model_dump(exclude_defaults=True).keys() - {"chat_on"}:
        _refuse_in_tournament(before)
    settings = table_setup.edited(before.settings, order.setup)
    if line := tables.edit_settings(tx.connection, before.settings, settings, tx.now):
        tx.edited.add(table)
        tx.logged.append(line)
    if order.status is not None and order.status != before.status:
        tx.change_table(table, status=order.status)
        tx.log(_STATUS_ACTIONS[order.status], table, was=before.status)
    if order.private not in (None, before.code is not None):
        tx.change_table(table, code=codes.table_code(secrets.choice) if order.private else None)
        tx.log("make_private" if order.private else "make_public", table)
    if order.chat_on not in (None, before.chat_on):
        tx.change_table(table, chat_on=order.chat_on)
        tx.log("chat_on" if order.chat_on else "chat_off", table)
    if order.locked not in (None, before.locked_at is not None):
        tx.change_table(table, locked_at=tx.now if order.locked else None)
        tx.log("lock_table" if order.locked else "unlock_table", table)
    return tables.load(tx.connection, table)


@committed
def change_code(tx: Transaction, table: str) -> TableRecord:
    before = table_control.lock(tx.connection, table)
    _refuse_in_tournament(before)
    if before.code is None:
        raise Refused("not_private", "Only a private table has a code.", 409)
    tx.change_table(table, code=codes.table_code(secrets.choice))
    tx.log("change_code", table)
    return tables.load(tx.connection, table)


@committed
def end_shoe(tx: Transaction, table: str) -> TableRecord:
    """Have the dealer reveal the live shoe once the round in play is settled."""
    before = table_control.lock(tx.connection, table)
    _refuse_in_tournament(before)
    if (live := table_control.live_shoe(tx.connection, table)) is None:
        raise Refused("no_shoe", "No shoe is in play at this table.", 409)
    shoe, number = live
    if before.end_shoe != shoe:
        tx.change_table(table, end_shoe=shoe)
        tx.log("end_shoe", table, shoe=shoe, number=number)
    return tables.load(tx.connection, table)


def _refuse_in_tournament(table: TableRecord) -> None:
    if table.scope:
        raise Refused(
            "tournament_table", "This table is a tournament's. Pause or cancel the tournament.", 409
        )
