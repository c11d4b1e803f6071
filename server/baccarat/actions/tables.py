"""What the host does to a table. Each change is logged in its own transaction, and none touches a round."""

import secrets
from collections.abc import Callable

from baccarat.actions.announcing import announce_edit
from baccarat.actions.services import Services
from baccarat.config import MAX_TABLES
from baccarat.errors import Refused
from baccarat.game import codes, table_setup
from baccarat.game.facts import TableRecord
from baccarat.protocol.console import NewTable, TableEdit
from baccarat.protocol.parts import HostAction, TableStatus
from baccarat.store import Connection
from baccarat.store.db import leases
from baccarat.store.host import host_log, table_control
from baccarat.store.play import tables

_STATUS_ACTIONS: dict[TableStatus, host_log.Action] = {
    "open": "open_table",
    "paused": "pause_table",
    "closed": "close_table",
}


async def create(services: Services, order: NewTable) -> TableRecord:
    def work(connection: Connection, now: int) -> tuple[TableRecord, HostAction]:
        leases.cluster_lock(connection)
        taken = {table.lower() for table in tables.ids(connection)}
        if len(tables.marks(connection)) >= MAX_TABLES:
            raise Refused("too_many_tables", f"A server has at most {MAX_TABLES:,} tables.", 409)
        table = codes.table_id(str(order.setup.get("name", "")), taken) if order.id is None else order.id
        settings = table_setup.edited(table_setup.checked({"id": table}), order.setup)
        if table.lower() in taken:
            raise Refused("id_taken", f"There is already a table with the id {table}.", 409)
        tables.create(connection, settings)
        if order.private:
            tables.change(connection, table, code=codes.table_code(secrets.choice))
        line = host_log.append(connection, "create_table", now, table, **table_setup.logged(settings))
        return tables.load(connection, table), line

    created, line = await services.store.write(work, services.clock())
    await announce_edit(services, created.id, [line])
    return created


async def edit(services: Services, table: str, order: TableEdit) -> TableRecord:
    def work(connection: Connection, before: TableRecord, now: int) -> list[HostAction]:
        if order.model_dump(exclude_defaults=True).keys() - {"chat_on"}:
            _refuse_in_tournament(before)
        settings = table_setup.edited(before.settings, order.setup)
        logged = [line] if (line := tables.edit_settings(connection, before.settings, settings, now)) else []

        def change(action: host_log.Action, details: dict[str, str] | None = None, **columns: object) -> None:
            tables.change(connection, table, **columns)
            logged.append(host_log.append(connection, action, now, table, **details or {}))

        if order.status is not None and order.status != before.status:
            change(_STATUS_ACTIONS[order.status], {"was": before.status}, status=order.status)
        if order.private not in (None, before.code is not None):
            code = codes.table_code(secrets.choice) if order.private else None
            change("make_private" if order.private else "make_public", code=code)
        if order.chat_on not in (None, before.chat_on):
            change("chat_on" if order.chat_on else "chat_off", chat_on=order.chat_on)
        if order.locked not in (None, before.locked_at is not None):
            change("lock_table" if order.locked else "unlock_table", locked_at=now if order.locked else None)
        return logged

    return await _change(services, table, work)


async def change_code(services: Services, table: str) -> TableRecord:
    def work(connection: Connection, before: TableRecord, now: int) -> list[HostAction]:
        _refuse_in_tournament(before)
        if before.code is None:
            raise Refused("not_private", "Only a private table has a code.", 409)
        tables.change(connection, table, code=codes.table_code(secrets.choice))
        return [host_log.append(connection, "change_code", now, table)]

    return await _change(services, table, work)


async def end_shoe(services: Services, table: str) -> TableRecord:
    """Have the dealer reveal the live shoe once the round in play is settled."""

    def work(connection: Connection, before: TableRecord, now: int) -> list[HostAction]:
        _refuse_in_tournament(before)
        if (live := table_control.live_shoe(connection, table)) is None:
            raise Refused("no_shoe", "No shoe is in play at this table.", 409)
        shoe, number = live
        if before.end_shoe == shoe:
            return []
        tables.change(connection, table, end_shoe=shoe)
        return [host_log.append(connection, "end_shoe", now, table, shoe=shoe, number=number)]

    return await _change(services, table, work)


async def _change(
    services: Services, table: str, work: Callable[[Connection, TableRecord, int], list[HostAction]]
) -> TableRecord:
    """Run `work` on the locked table, announce the lines that it logs, and return the table afterwards."""

    def transaction(connection: Connection, now: int) -> tuple[list[HostAction], TableRecord]:
        return work(connection, table_control.lock(connection, table), now), tables.load(connection, table)

    logged, after = await services.store.write(transaction, services.clock())
    if logged:
        await announce_edit(services, table, logged)
    return after


def _refuse_in_tournament(table: TableRecord) -> None:
    if table.scope:
        raise Refused(
            "tournament_table", "This table is a tournament's. Pause or cancel the tournament.", 409
        )
