"""All that a stream's link may read. It opens no other route, so it cannot ask for the table's code."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from baccarat.api.callers import TheHub, TheServices, any_table, require_role
from baccarat.api.routes.tables import table_standings
from baccarat.errors import no_such
from baccarat.game.codes import masked
from baccarat.live.room import Room
from baccarat.protocol.api import RoundDetail, Standings, TableInfo
from baccarat.store import Connection
from baccarat.store.queries import history

router = APIRouter(prefix="/api/stream/tables/{id}", tags=["stream"])


async def _room(request: Request, hub: TheHub, id: str) -> Room:
    await require_role(request, "stream", id)
    return hub.rooms[await any_table(hub, id)]


StreamedRoom = Annotated[Room, Depends(_room)]


@router.get("", response_model=TableInfo)
async def streamed_table(room: StreamedRoom) -> Response:
    return _without_code(room, room.info().model_dump_json())


@router.get("/standings", response_model=Standings)
async def streamed_standings(services: TheServices, room: StreamedRoom) -> Response:
    return _without_code(room, (await table_standings(services, room)).model_dump_json())


@router.get("/rounds/{round}", response_model=RoundDetail)
async def streamed_round(services: TheServices, room: StreamedRoom, round: str) -> Response:
    def read(connection: Connection) -> str:
        shoe = history.shoe_of_round(connection, round) if round.isalnum() else None
        if shoe is None or history.shoe_marks(connection, [shoe])[0].table != room.id:
            raise no_such("settled round")
        return history.round_detail(connection, round, None).model_dump_json()

    return _without_code(room, await services.store.read_long(read))


def _without_code(room: Room, body: str) -> Response:
    return Response(masked(room.table.code, body.encode()), media_type="application/json")
