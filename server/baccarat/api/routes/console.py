"""The console's controls for players and the evening, and its view of the books."""

from typing import Annotated

from fastapi import APIRouter, Query

from baccarat.actions import evenings, moderation
from baccarat.api.callers import HostOnly, TheServices
from baccarat.api.paging import Before, Limit
from baccarat.protocol.api import Page
from baccarat.protocol.console import (
    MAX_REPORT_DAYS,
    Books,
    EveningEdit,
    Grant,
    HostedPlayer,
    PlayerEdit,
    Report,
)
from baccarat.protocol.parts import Evening
from baccarat.store.admin import books
from baccarat.store.host import player_control
from baccarat.store.queries import reports

router = APIRouter(prefix="/api/console", tags=["console"], dependencies=[HostOnly])


@router.get("/players")
async def list_players(
    services: TheServices,
    before: Before,
    limit: Limit = 50,
    search: Annotated[str, Query(max_length=100, pattern=r"^[^\x00]*$", description="A name or a tag.")] = "",
    here: Annotated[bool, Query(description="Only those who are connected to a table.")] = False,
) -> Page[HostedPlayer]:
    return await services.store.read_long(player_control.page, search.strip(), here, before, limit)


@router.patch("/players/{id}")
async def edit_player(body: PlayerEdit, services: TheServices, id: str) -> HostedPlayer:
    """Mute or ban a player at every table, or undo that."""
    return await moderation.edit_player(services, id, body)


@router.post("/players/{id}/grants", status_code=201)
async def grant_chips(body: Grant, services: TheServices, id: str) -> HostedPlayer:
    """Chips from the bank, which never count as winnings."""
    return await moderation.grant_chips(services, id, body.amount)


@router.post("/evening", status_code=201)
async def new_evening(services: TheServices) -> Evening:
    """Bring every player to the starting balance, and clear the evening's standings."""
    return await evenings.start(services)


@router.patch("/evening")
async def edit_evening(body: EveningEdit, services: TheServices) -> Evening:
    return await evenings.set_ended(services, body.ended)


@router.get("/report")
async def report(
    services: TheServices,
    days: Annotated[int, Query(ge=1, le=MAX_REPORT_DAYS)] = 30,
    utc_offset_minutes: Annotated[int, Query(ge=-1440, le=1440, description="Where days begin.")] = 0,
) -> Report:
    return await services.store.read_long(
        reports.by_table_and_day, days, utc_offset_minutes, services.clock()
    )


@router.get("/books")
async def check_books(services: TheServices) -> Books:
    problems = await services.store.read_long(books.find_problems)
    return Books(ok=not problems, problems=problems)
