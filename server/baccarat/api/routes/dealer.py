"""The routes of a person who deals real cards. They take the host's token, or that of the table's dealer."""

from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends, Request
from fastapi.security import HTTPBearer

from baccarat.actions import dealer
from baccarat.api.callers import TheHub, TheServices, any_table, require_role
from baccarat.errors import no_such
from baccarat.protocol.dealer import DealersRound, DealersTable, Entering, NextCard, Settling, Voiding
from baccarat.protocol.parts import Role

router = APIRouter(
    prefix="/api/dealer", tags=["dealer"], dependencies=[Depends(HTTPBearer(auto_error=False))]
)


async def _table(request: Request, hub: TheHub, id: str) -> str:
    await require_role(request, "dealer", id)
    return await any_table(hub, id)


class _Dealing(NamedTuple):
    table: str
    by: Role


async def _at_round(request: Request, services: TheServices, id: str) -> _Dealing:
    """Only the host is told that a round does not exist."""
    table = await dealer.table_of(services, id)
    by = await require_role(request, "dealer", table)
    if table is None:
        raise no_such("round")
    return _Dealing(table, by)


_Table = Annotated[str, Depends(_table)]
_AtRound = Annotated[_Dealing, Depends(_at_round)]


@router.get("/tables/{id}")
async def dealers_table(hub: TheHub, table: _Table) -> DealersTable:
    return DealersTable(table=table, key=hub.rooms[table].table.code)


@router.post("/tables/{id}/rounds", status_code=201)
async def open_round(services: TheServices, table: _Table) -> DealersRound:
    """Open betting, on a new shoe if there is none. At a scoreboard, it closes at once."""
    return DealersRound(round=await dealer.open_round(services, table))


@router.post("/rounds/{id}/close")
async def close_betting(services: TheServices, at: _AtRound, id: str) -> DealersRound:
    await dealer.close_betting(services, at.table, id)
    return DealersRound(round=id)


@router.put("/rounds/{id}/cards")
async def enter_cards(body: Entering, services: TheServices, at: _AtRound, id: str) -> NextCard:
    """A list that extends the one that stands deals. Any other that differs is a correction."""
    return NextCard(next=await dealer.enter_cards(services, at.table, id, body, at.by))


@router.post("/rounds/{id}/settle")
async def settle_round(body: Settling, services: TheServices, at: _AtRound, id: str) -> DealersRound:
    """Pay the round, once however often this is sent."""
    await dealer.settle(services, at.table, id, body.cards)
    return DealersRound(round=id)


@router.post("/rounds/{id}/void")
async def void_round(body: Voiding, services: TheServices, at: _AtRound, id: str) -> DealersRound:
    """Return every stake. The round's number goes to the next."""
    await dealer.void(services, at.table, id, body.reason, at.by)
    return DealersRound(round=id)


@router.delete("/tables/{id}/shoe")
async def end_real_shoe(services: TheServices, hub: TheHub, table: _Table) -> DealersTable:
    await dealer.end_shoe(services, table)
    return await dealers_table(hub, table)
