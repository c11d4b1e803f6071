"""Company at a table, practice tournaments, and a host's filling of empty seats."""

from fastapi import APIRouter

from baccarat.actions import house_players
from baccarat.api.callers import HostOnly, SignedInPlayer, TheServices, ThisRoom, ThisVisit
from baccarat.protocol.tournaments import Filling, Tournament
from baccarat.store.tournament import reports

router = APIRouter(prefix="/api", tags=["house players"])


@router.put("/tables/{id}/house-players", status_code=204)
async def bring_house_players(services: TheServices, room: ThisRoom, player: SignedInPlayer) -> None:
    await house_players.set_at_table(services, room.id, player, True)


@router.delete("/tables/{id}/house-players", status_code=204)
async def send_house_players_away(services: TheServices, room: ThisRoom, player: SignedInPlayer) -> None:
    await house_players.set_at_table(services, room.id, player, False)


@router.post("/me/practice")
async def practise(services: TheServices, player: SignedInPlayer, visit: ThisVisit) -> Tournament:
    """Start a practice tournament, or return the one that the player has in play."""
    tournament = await house_players.practise(services, player, visit.address)
    return await services.store.read_long(reports.describe, tournament, player.key)


@router.post("/console/tournaments/{id}/house-players", dependencies=[HostOnly])
async def fill_tournament(body: Filling, services: TheServices, id: str) -> Tournament:
    await house_players.fill(services, id, body.entrants)
    return await services.store.read_long(reports.describe, id, None)
