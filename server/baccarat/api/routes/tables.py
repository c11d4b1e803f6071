"""The lobby, and what goes with one table."""

from functools import partial

from fastapi import APIRouter

from baccarat.api.callers import NoBadToken, SharedUrl, TheHub, TheServices, ThisRoom, ThisVisit
from baccarat.api.links import invite_to
from baccarat.api.shared_work import SharedWork
from baccarat.protocol.api import Invite, Standings, TableInfo, Tables
from baccarat.store.queries import standings

router = APIRouter(prefix="/api/tables", tags=["tables"], dependencies=[NoBadToken])

_standings: SharedWork[Standings] = SharedWork(keep_seconds=1)
# Adding up a large table's shoe takes long, and within a round only other tables can change the answer.
_PEOPLE_A_SECOND_KEPT = 500


@router.get("")
async def list_tables(hub: TheHub) -> Tables:
    """Every table but the private, the closed and those of tournaments."""
    listed = [
        room
        for room in hub.rooms.values()
        if room.table.code is None and room.table.status != "closed" and not room.state.heat
    ]
    return Tables(items=[room.info() for room in sorted(listed, key=lambda room: room.table.position)])


@router.get("/{id}")
async def table(room: ThisRoom) -> TableInfo:
    return room.info()


@router.get("/{id}/invite")
async def invite(services: TheServices, room: ThisRoom, visit: ThisVisit, base: SharedUrl) -> Invite:
    return await invite_to(services.rates, visit.address, base, "tables", room.id, room.table.code)


@router.get("/{id}/standings")
async def table_standings(services: TheServices, room: ThisRoom) -> Standings:
    shoe = room.state.shoe
    moment = (room, room.changes, shoe.id if shoe else None, len(shoe.played) if shoe else 0)
    read = partial(services.store.read_long, standings.at_table, room.table.id)
    return await _standings.get(moment, read, keep_longer=room.people // _PEOPLE_A_SECOND_KEPT)
