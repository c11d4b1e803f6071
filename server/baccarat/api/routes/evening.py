"""The evening's whole standings: a player's own place in them, and the spreadsheet."""

from fastapi import APIRouter, Request, Response

from baccarat.api import spreadsheet
from baccarat.api.callers import Caller, IsHost, TheServices, identify
from baccarat.api.shared_work import SharedWork
from baccarat.errors import Refused
from baccarat.protocol.api import EveningPlace, RankedStanding
from baccarat.store.host import evenings

router = APIRouter(prefix="/api/evening", tags=["tables"])

# Every phone asks at the moment that the evening ends.
_ranked: SharedWork[dict[str, RankedStanding]] = SharedWork(keep_seconds=0)


async def _by_player(services: TheServices) -> dict[str, RankedStanding]:
    return await _ranked.get(services.store, lambda: services.store.read_long(evenings.ranked))


@router.get("/place")
async def own_place(services: TheServices, caller: Caller) -> EveningPlace:
    ranked = await _by_player(services)
    return EveningPlace(players=len(ranked), you=ranked.get(caller.id) if caller else None)


@router.get("/standings.csv", **spreadsheet.ROUTE)
async def standings_csv(request: Request, services: TheServices, is_host: IsHost) -> Response:
    """The host and those who are in the standings may download them."""
    caller = None if is_host else await identify(request)
    ranked = await _by_player(services) if is_host or caller else {}
    if not is_host and (caller is None or caller.id not in ranked):
        status = 401 if caller is None else 403
        raise Refused("not_in_standings", "Only the host and the evening's players may have these.", status)
    return Response(spreadsheet.evening(ranked.values()), headers=spreadsheet.saved_as("evening"))
