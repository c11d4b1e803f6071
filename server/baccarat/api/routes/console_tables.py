"""The console's view of the tables, and its controls for one."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path

from baccarat.actions.announcing import announce_actions, announce_edit
from baccarat.api.callers import HostOnly, ThisNode
from baccarat.bus.messages import Chatted
from baccarat.clock import now_ms
from baccarat.config import TableSettings
from baccarat.errors import Refused
from baccarat.game.facts import TableRecord
from baccarat.game.state import TableState
from baccarat.game.table_setup import setup_of
from baccarat.game.user_text import is_blank
from baccarat.node.node import Node, no_such
from baccarat.protocol.console import HostedTable, NewTable, Overview, TableChat, TableEdit
from baccarat.protocol.parts import MAX_AMOUNT
from baccarat.protocol.socket import ChatDeleted
from baccarat.rules.bets import CHIP
from baccarat.store.db import meta
from baccarat.store.host import table_control
from baccarat.store.people import chat
from baccarat.store.play import tables

router = APIRouter(prefix="/api/console", tags=["console"], dependencies=[HostOnly])


async def _table(node: ThisNode, id: str) -> str:
    # Another node may have made it a moment ago.
    if id not in node.rooms:
        await node.find_tables()
    if id not in node.rooms:
        raise no_such("table")
    return id


AnyTable = Annotated[str, Depends(_table)]


@router.get("")
async def overview(node: ThisNode) -> Overview:
    """Every table, the private and the closed too."""
    return Overview(
        tables=[_hosted(node, record) for record in await node.store.read_long(tables.load_all)],
        evening=await node.store.read(meta.evening),
        starting_balance=node.config.starting_balance * CHIP,
        defaults=setup_of(TableSettings(id="new")),
    )


@router.post("/tables", status_code=201)
async def create_table(body: NewTable, node: ThisNode) -> HostedTable:
    """Without an `id`, one is made from the name."""
    _refuse_blank_name(body.setup)
    return await _announced(node, await node.store.write(table_control.create, body, now_ms()))


@router.patch("/tables/{id}")
async def edit_table(body: TableEdit, node: ThisNode, table: AnyTable) -> HostedTable:
    """Rules wait for the next shoe. Limits, times, a pause and a close wait for the round in play."""
    _refuse_blank_name(body.setup)
    return await _announced(node, await node.store.write(table_control.edit, table, body, now_ms()))


@router.post("/tables/{id}/code")
async def change_code(node: ThisNode, table: AnyTable) -> HostedTable:
    """Give a private table a new link and code. Sockets that came by the old one are closed."""
    return await _announced(node, await node.store.write(table_control.change_code, table, now_ms()))


@router.delete("/tables/{id}/shoe")
async def end_shoe(node: ThisNode, table: AnyTable) -> HostedTable:
    """End the live shoe and reveal it, once the round in play is settled."""
    return await _announced(node, await node.store.write(table_control.end_shoe, table, now_ms()))


@router.get("/tables/{id}/chat")
async def table_chat(node: ThisNode, table: AnyTable) -> TableChat:
    return TableChat(items=await node.store.read(chat.lines, table))


@router.delete("/tables/{id}/chat/{line}", status_code=204)
async def delete_chat_line(
    node: ThisNode, table: AnyTable, line: Annotated[int, Path(ge=0, le=MAX_AMOUNT)]
) -> None:
    change, logged = await node.store.write(chat.remove, table, line, now_ms())
    node.bus.publish(Chatted(table=table, change=change, message=ChatDeleted(id=str(line))))
    announce_actions(node, [logged])


def _refuse_blank_name(setup: dict[str, object]) -> None:
    """An empty name stands for the table's id, as in the config file. A blank one would show nothing."""
    name = setup.get("name")
    if isinstance(name, str) and name and is_blank(name):
        raise Refused("invalid_setting", "A table's name needs at least one visible character.", 422)


async def _announced(node: Node, done: table_control.Controlled) -> HostedTable:
    if done.logged:
        await announce_edit(node, done.table.id, done.logged)
    return _hosted(node, done.table)


def _hosted(node: Node, table: TableRecord) -> HostedTable:
    room = node.rooms.get(table.id)
    state = room.state if room else TableState()
    shoe = state.shoe
    return HostedTable(
        id=table.id,
        setup=setup_of(table.settings),
        status=table.status,
        code=table.code,
        chat_on=table.chat_on,
        locked=table.locked_at is not None,
        phase=state.phase,
        seated=room.crowd.seated if room else 0,
        shoe_number=state.shoes_committed if shoe else None,
        shoe_ending=shoe is not None and (table.end_shoe == shoe.id or table.status == "closed"),
        rules_waiting=shoe is not None and shoe.rules != table.settings.rules,
    )
