"""Tournaments, for those who play and watch them."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response

from baccarat.actions import tournaments as actions
from baccarat.api import spreadsheet
from baccarat.api.callers import (
    CallerOrHost,
    IsHost,
    Key,
    SharedUrl,
    SignedInPlayer,
    TheServices,
    ThisRoom,
    ThisVisit,
)
from baccarat.api.links import invite_to
from baccarat.api.paging import Before, Limit
from baccarat.errors import no_such
from baccarat.game.codes import opens
from baccarat.protocol.api import Invite, Page
from baccarat.protocol.tournaments import (
    MAX_ENTRANTS,
    MAX_STAGES,
    ChipChart,
    Entrant,
    Outcomes,
    TableProgress,
    Tournament,
    TournamentStanding,
)
from baccarat.store import Connection
from baccarat.store.tournament import heats, reports, tournaments
from baccarat.store.tournament.tournaments import TournamentRecord

router = APIRouter(prefix="/api", tags=["tournaments"])


async def _player_key(player: CallerOrHost) -> int | None:
    return player.key if player else None


PlayerKey = Annotated[int | None, Depends(_player_key)]


async def _tournament(
    services: TheServices, is_host: IsHost, _: PlayerKey, id: str, key: Key = None
) -> TournamentRecord:
    record = await services.store.read(tournaments.load, id)
    if not (is_host or opens(record.code, key)):
        raise no_such("tournament")
    return record


ThisTournament = Annotated[TournamentRecord, Depends(_tournament)]
StageNumber = Annotated[int | None, Query(ge=1, le=MAX_STAGES)]


@router.get("/tournaments")
async def list_tournaments(
    services: TheServices, caller: PlayerKey, before: Before, limit: Limit = 50
) -> Page[Tournament]:
    """Every tournament but the private."""
    return await services.store.read_long(reports.page, False, caller, before, limit)


@router.get("/tournaments/{id}")
async def tournament(services: TheServices, record: ThisTournament, caller: PlayerKey) -> Tournament:
    return await services.store.read_long(reports.describe, record.id, caller)


@router.post("/tournaments/{id}/entry")
async def enter(services: TheServices, record: ThisTournament, player: SignedInPlayer) -> Tournament:
    await actions.enter(services, record.id, player)
    return await tournament(services, record, player.key)


@router.delete("/tournaments/{id}/entry")
async def withdraw(services: TheServices, record: ThisTournament, player: SignedInPlayer) -> Tournament:
    await actions.withdraw(services, record.id, player)
    return await tournament(services, record, player.key)


@router.get("/tournaments/{id}/standings")
async def standings(
    services: TheServices, record: ThisTournament, skip: Before, limit: Limit = 50
) -> Page[TournamentStanding]:
    """Best first."""
    return await services.store.read_long(reports.standings, record.id, skip or 0, limit)


@router.get("/tournaments/{id}/standings.csv", **spreadsheet.ROUTE)
async def standings_csv(services: TheServices, record: ThisTournament) -> Response:
    def sheet(connection: Connection) -> bytes:
        return spreadsheet.tournament_standings(
            reports.standings(connection, record.id, 0, MAX_ENTRANTS).items
        )

    return Response(await services.store.read_long(sheet), headers=spreadsheet.saved_as("tournament"))


@router.get("/tournaments/{id}/entrants")
async def entrants(
    services: TheServices, record: ThisTournament, before: Before, limit: Limit = 50
) -> Page[Entrant]:
    return await services.store.read_long(reports.entrants, record.id, before, limit)


@router.get("/tournaments/{id}/tables")
async def tournament_tables(
    services: TheServices,
    record: ThisTournament,
    skip: Before,
    limit: Limit = 50,
    stage: StageNumber = None,
) -> Page[TableProgress]:
    return await services.store.read_long(reports.tables_page, record.id, stage, skip or 0, limit)


@router.get("/tournaments/{id}/chart")
async def chart(services: TheServices, record: ThisTournament) -> ChipChart:
    return await services.store.read_long(reports.chart, record.id)


@router.get("/tournaments/{id}/invite")
async def tournament_invite(
    services: TheServices, record: ThisTournament, visit: ThisVisit, base: SharedUrl
) -> Invite:
    return await invite_to(services.rates, visit.address, base, "tournaments", record.id, record.code)


@router.get("/tables/{id}/outcomes")
async def outcomes(services: TheServices, room: ThisRoom, caller: PlayerKey) -> Outcomes:
    """What each result would do to the ranks at a tournament's table, from the stakes the caller sees."""
    table, state = room.table.id, room.state
    if state.heat is None:
        raise no_such("tournament at this table")
    return await services.store.read_long(
        lambda connection: heats.view(connection, table, state).outcomes(caller)
    )
