"""The settings of the whole server, and what every page asks about its visitor."""

from fastapi import APIRouter, Request

from baccarat.actions import club
from baccarat.api.callers import HostOnly, IsHost, NoBadToken, TheServices, ThisVisit, holder_as
from baccarat.protocol.club import ClubEdit, ClubSettings, Visitor
from baccarat.store.host.club import load
from baccarat.store.people import accounts, players

router = APIRouter(prefix="/api", tags=["console"])


@router.get("/console/club", dependencies=[HostOnly])
async def club_settings(services: TheServices) -> ClubSettings:
    return await services.store.read(load)


@router.patch("/console/club", dependencies=[HostOnly])
async def edit_club(body: ClubEdit, services: TheServices) -> ClubSettings:
    return await club.edit(services, body)


@router.get("/visitor", dependencies=[NoBadToken])
async def visitor(request: Request, services: TheServices, visit: ThisVisit, is_host: IsHost) -> Visitor:
    token_hash = visit.token and players.hash_token(visit.token)
    return Visitor(
        club=(await services.store.read(load)).public(),
        role="host" if is_host else "moderator" if await holder_as(request, "moderator") else None,
        recovery=await services.store.read(accounts.recovery, token_hash) if token_hash else None,
    )
