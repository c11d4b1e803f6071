"""The console's controls for players and the evening, and its view of the books."""

from typing import Annotated

from fastapi import APIRouter, Header, Query

from baccarat.actions import evenings, moderation
from baccarat.api.callers import HostOnly, SharedUrl, TheServices
from baccarat.api.links import one_use_link
from baccarat.api.paging import Before, Limit, OnlyHere, RowId, Search
from baccarat.protocol.account import OneUseLink
from baccarat.protocol.api import Page
from baccarat.protocol.console import (
    MAX_REPORT_DAYS,
    Books,
    EveningEdit,
    Grant,
    GrantMade,
    HostedPlayer,
    NewEvening,
    PlayerEdit,
    Report,
)
from baccarat.protocol.parts import Evening
from baccarat.store.admin import books
from baccarat.store.host import grants, player_control
from baccarat.store.queries import reports

router = APIRouter(prefix="/api/console", tags=["console"], dependencies=[HostOnly])


@router.get("/players")
async def list_players(
    services: TheServices, before: Before, limit: Limit = 50, search: Search = "", here: OnlyHere = False
) -> Page[HostedPlayer]:
    return await services.store.read_long(player_control.page, search.strip(), here, before, limit)


@router.patch("/players/{id}")
async def edit_player(body: PlayerEdit, services: TheServices, id: str) -> HostedPlayer:
    """Rename a player, mute or ban them at every table, or undo that."""
    return await moderation.edit_player(services, id, body)


@router.delete("/players/{id}", status_code=204)
async def delete_player(services: TheServices, id: str) -> None:
    """Delete an account, as its player could."""
    await moderation.delete_player(services, id)


@router.post("/players/{id}/links", status_code=201)
async def make_recovery_link(services: TheServices, base: SharedUrl, id: str) -> OneUseLink:
    """A link that signs the player in, and lets them set a password. They are told that it was made."""
    return one_use_link(f"{base}/account", *await moderation.make_recovery_link(services, id))


@router.get("/players/{id}/grants")
async def list_grants(services: TheServices, id: str, before: Before, limit: Limit = 50) -> Page[GrantMade]:
    return await services.store.read_long(grants.page, id, before, limit)


@router.post("/players/{id}/grants", status_code=201)
async def grant_chips(
    body: Grant,
    services: TheServices,
    id: str,
    idempotency_key: Annotated[str | None, Header(description="A repeat gives nothing more.")] = None,
) -> HostedPlayer:
    """Chips from the bank, which never count as winnings."""
    return await moderation.grant_chips(services, id, body.amount, idempotency_key or None)


@router.delete("/grants/{id}")
async def take_back_grant(services: TheServices, id: RowId) -> HostedPlayer:
    """Take back the grant whose line in the log has this id, as far as the balance allows."""
    return await moderation.take_back_grant(services, id)


@router.post("/evening", status_code=201)
async def new_evening(services: TheServices, body: NewEvening | None = None) -> Evening:
    """Clear the evening's standings, and bring every player to the starting balance unless told not to."""
    return await evenings.start(services, body is not None and body.keep_balances)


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
