"""Tournaments, for those who play and watch them."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from baccarat.actions import tournaments as actions
from baccarat.api import spreadsheet
from baccarat.api.callers import (
    IsHost,
    Key,
    SharedUrl,
    SignedInPlayer,
    TheServices,
    ThisRoom,
    ThisVisit,
    holder_of,
    identify,
)
from baccarat.api.links import draw, link_to
from baccarat.api.paging import Before, Limit
from baccarat.api.shared_work import SharedWork
from baccarat.errors import no_such
from baccarat.game.codes import opens
from baccarat.live.visitor import is_local
from baccarat.protocol.api import Invite, Link, Page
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

_links: SharedWork[Link] = SharedWork(keep_seconds=60)


async def _player_key(request: Request, visit: ThisVisit, is_host: IsHost) -> int | None:
    """The host's token is no player's, but it may read what a player can."""
    player = (await holder_of(request, visit.token)).player if is_host else await identify(request)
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


@router.get(
    "/tournaments/{id}/standings.csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}}
)
async def standings_csv(services: TheServices, record: ThisTournament) -> Response:
    def sheet(connection: Connection) -> bytes:
        return spreadsheet.tournament_standings(
            reports.standings(connection, record.id, 0, MAX_ENTRANTS).items
        )

    headers = {"content-disposition": 'attachment; filename="baccarat-tournament.csv"'}
    return Response(await services.store.read_long(sheet), media_type="text/csv", headers=headers)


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
    stage: Annotated[int | None, Query(ge=1, le=MAX_STAGES)] = None,
) -> Page[TableProgress]:
    return await services.store.read_long(reports.tables_page, record.id, stage, skip or 0, limit)


@router.get("/tournaments/{id}/chart")
async def chart(services: TheServices, record: ThisTournament) -> ChipChart:
    return await services.store.read_long(reports.chart, record.id)


@router.get("/tournaments/{id}/invite")
async def tournament_invite(
    services: TheServices, record: ThisTournament, visit: ThisVisit, base: SharedUrl
) -> Invite:
    url = f"{base}/tournaments/{record.id}" + (f"?key={record.code}" if record.code else "")
    link = await _links.get(url, lambda: draw(services.rates, visit.address, lambda: link_to(url)))
    short_url = f"{base}/j/{record.code or record.id}"
    return Invite(**dict(link), short_url=short_url, code=record.code, local_only=is_local(base))


@router.get("/tables/{id}/outcomes")
async def outcomes(services: TheServices, room: ThisRoom, caller: PlayerKey) -> Outcomes:
    """What each result would do to the ranks at a tournament's table, from the stakes the caller sees."""
    table, state = room.table.id, room.state
    if state.heat is None:
        raise no_such("tournament at this table")
    return await services.store.read_long(
        lambda connection: heats.view(connection, table, state).outcomes(caller)
    )
