"""The standings of earlier evenings, for the host and for those who played in them."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response

from baccarat.api import spreadsheet
from baccarat.api.callers import CallerOrHost, IsHost, TheServices
from baccarat.api.paging import Before, RowId
from baccarat.errors import Refused
from baccarat.protocol.api import Page, PastEvening
from baccarat.store.host import past_evenings

MAX_EVENINGS_A_PAGE = 20

router = APIRouter(prefix="/api/evenings", tags=["tables"])


async def _player_id(player: CallerOrHost, is_host: IsHost) -> str | None:
    if player is None and not is_host:
        raise Refused("not_signed_in", "Sit down at a table, or send a token.", 401)
    return player.id if player else None


_PlayerId = Annotated[str | None, Depends(_player_id)]


@router.get("")
async def list_evenings(
    services: TheServices,
    player: _PlayerId,
    is_host: IsHost,
    before: Before,
    limit: Annotated[int, Query(ge=1, le=MAX_EVENINGS_A_PAGE)] = 10,
) -> Page[PastEvening]:
    return await services.store.read_long(past_evenings.page, player, is_host, before, limit)


@router.get("/{id}/standings.csv", **spreadsheet.ROUTE)
async def past_standings_csv(
    services: TheServices, player: _PlayerId, is_host: IsHost, id: RowId
) -> Response:
    ranked = await services.store.read_long(past_evenings.standings, id, player, is_host)
    return Response(spreadsheet.evening(ranked), headers=spreadsheet.saved_as(f"evening-{id}"))
