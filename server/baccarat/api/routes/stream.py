"""All that a stream's link may read. It opens no other route, so it cannot ask for a code."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel

from baccarat.api.callers import TheHub, TheServices, any_table, require_role
from baccarat.api.paging import Before, Limit
from baccarat.api.routes.tables import table_standings
from baccarat.api.routes.tournaments import StageNumber, standings, tournament, tournament_tables
from baccarat.errors import no_such
from baccarat.game.codes import masked
from baccarat.live.room import Room
from baccarat.protocol.api import Page, RoundDetail, Standings, TableInfo
from baccarat.protocol.tournaments import TableProgress, Tournament, TournamentStanding
from baccarat.store import Connection
from baccarat.store.host import roles
from baccarat.store.queries import history
from baccarat.store.tournament import tournaments
from baccarat.store.tournament.reports import WAITING_ROOM
from baccarat.store.tournament.tournaments import TournamentRecord

router = APIRouter(prefix="/api/stream", tags=["stream"])


async def _room(request: Request, services: TheServices, hub: TheHub, id: str) -> Room:
    await require_role(request, "stream", await services.store.read(roles.streamed_as, id))
    return hub.rooms[await any_table(hub, id)]


async def _tournament(request: Request, services: TheServices, id: str) -> TournamentRecord:
    await require_role(request, "stream", await services.store.read(roles.streamed_as, WAITING_ROOM + id))
    return await services.store.read(tournaments.load, id)


StreamedRoom = Annotated[Room, Depends(_room)]
StreamedTournament = Annotated[TournamentRecord, Depends(_tournament)]


@router.get("/tables/{id}", response_model=TableInfo)
async def streamed_table(room: StreamedRoom) -> Response:
    return _without(room.table.code, room.info())


@router.get("/tables/{id}/standings", response_model=Standings)
async def streamed_standings(services: TheServices, room: StreamedRoom) -> Response:
    return _without(room.table.code, await table_standings(services, room))


@router.get("/tables/{id}/rounds/{round}", response_model=RoundDetail)
async def streamed_round(services: TheServices, room: StreamedRoom, round: str) -> Response:
    def read(connection: Connection) -> Response:
        shoe = history.shoe_of_round(connection, round) if round.isalnum() else None
        if shoe is None or history.shoe_marks(connection, [shoe])[0].table != room.id:
            raise no_such("settled round")
        return _without(room.table.code, history.round_detail(connection, round, None))

    return await services.store.read_long(read)


@router.get("/tournaments/{id}", response_model=Tournament)
async def streamed_tournament(services: TheServices, record: StreamedTournament) -> Response:
    return _without(record.code, await tournament(services, record, None))


@router.get("/tournaments/{id}/standings", response_model=Page[TournamentStanding])
async def streamed_tournament_standings(
    services: TheServices, record: StreamedTournament, skip: Before, limit: Limit = 50
) -> Response:
    return _without(record.code, await standings(services, record, skip, limit))


@router.get("/tournaments/{id}/tables", response_model=Page[TableProgress])
async def streamed_tournament_tables(
    services: TheServices,
    record: StreamedTournament,
    skip: Before,
    limit: Limit = 50,
    stage: StageNumber = None,
) -> Response:
    return _without(record.code, await tournament_tables(services, record, skip, limit, stage))


def _without(code: str | None, answer: BaseModel) -> Response:
    return Response(masked(code, answer.model_dump_json().encode()), media_type="application/json")
