"""The console's view of the tables, and its controls for one."""

from fastapi import APIRouter

from baccarat.actions import moderation, tables
from baccarat.actions.services import Services
from baccarat.api.callers import AnyTable, HostOnly, TheHub, TheServices
from baccarat.api.paging import RowId
from baccarat.config import TableSettings
from baccarat.game.facts import TableRecord
from baccarat.game.state import TableState
from baccarat.game.table_setup import setup_of
from baccarat.live.hub import Hub
from baccarat.protocol.console import HostedTable, MissedSeeds, NewTable, Overview, TableChat, TableEdit
from baccarat.store.db import meta
from baccarat.store.host import club
from baccarat.store.people import chat
from baccarat.store.play.tables import load_all
from baccarat.store.queries.draws import missed_in_live_shoes

router = APIRouter(prefix="/api/console", tags=["console"], dependencies=[HostOnly])


@router.get("")
async def overview(services: TheServices, hub: TheHub) -> Overview:
    """Every table but those of tournaments, the private and the closed too."""
    missed = await services.store.read(missed_in_live_shoes)
    return Overview(
        tables=[
            _hosted(hub, record, missed)
            for record in await services.store.read_long(load_all)
            if not record.scope
        ],
        evening=await services.store.read(meta.evening),
        starting_balance=(await services.store.read(club.load)).starting_balance,
        defaults=setup_of(TableSettings(id="new")),
    )


@router.post("/tables", status_code=201)
async def create_table(body: NewTable, services: TheServices, hub: TheHub) -> HostedTable:
    """Without an `id`, one is made from the name."""
    return await _one_hosted(services, hub, await tables.create(services, body))


@router.patch("/tables/{id}")
async def edit_table(body: TableEdit, services: TheServices, hub: TheHub, table: AnyTable) -> HostedTable:
    """Rules wait for the next shoe. Limits, times, a pause and a close wait for the round in play."""
    return await _one_hosted(services, hub, await tables.edit(services, table, body))


@router.post("/tables/{id}/code")
async def change_code(services: TheServices, hub: TheHub, table: AnyTable) -> HostedTable:
    """Give a private table a new link and code. Sockets that came by the old one are closed."""
    return await _one_hosted(services, hub, await tables.change_code(services, table))


@router.delete("/tables/{id}/shoe")
async def end_shoe(services: TheServices, hub: TheHub, table: AnyTable) -> HostedTable:
    """End the live shoe and reveal it, once the round in play is settled."""
    return await _one_hosted(services, hub, await tables.end_shoe(services, table))


@router.get("/tables/{id}/chat")
async def table_chat(services: TheServices, table: AnyTable) -> TableChat:
    return TableChat(items=(await services.store.read(chat.lines_at, [table]))[table])


@router.delete("/tables/{id}/chat/{line}", status_code=204)
async def delete_chat_line(services: TheServices, table: AnyTable, line: RowId) -> None:
    await moderation.delete_chat_line(services, table, line)


async def _one_hosted(services: Services, hub: Hub, table: TableRecord) -> HostedTable:
    return _hosted(hub, table, await services.store.read(missed_in_live_shoes))


def _hosted(hub: Hub, table: TableRecord, missed: dict[str, list[MissedSeeds]]) -> HostedTable:
    room = hub.rooms.get(table.id)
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
        missed_seeds=missed.get(table.id, []),
    )
