"""The console's controls for tournaments."""

from fastapi import APIRouter

from baccarat.actions import tournaments
from baccarat.api.callers import HostOnly, TheServices
from baccarat.api.paging import Before, Limit
from baccarat.protocol.api import Page
from baccarat.protocol.tournaments import NewTournament, Plan, PlanRequest, Tournament, TournamentEdit
from baccarat.store.tournament import reports

router = APIRouter(prefix="/api/console", tags=["console"], dependencies=[HostOnly])


@router.get("/tournaments")
async def hosted_tournaments(services: TheServices, before: Before, limit: Limit = 50) -> Page[Tournament]:
    """Every tournament, the private too."""
    return await services.store.read_long(reports.page, True, None, before, limit)


@router.post("/tournament-plans")
async def plan_tournament(body: PlanRequest) -> Plan:
    """Say what these settings would make of so many entrants. Nothing is stored."""
    return tournaments.plan(body)


@router.post("/tournaments", status_code=201)
async def create_tournament(body: NewTournament, services: TheServices) -> Tournament:
    return await services.store.read_long(reports.describe, await tournaments.create(services, body), None)


@router.put("/tournaments/{id}")
async def replace_settings(body: NewTournament, services: TheServices, id: str) -> Tournament:
    """Change the settings before the start."""
    await tournaments.edit(services, id, body)
    return await services.store.read_long(reports.describe, id, None)


@router.patch("/tournaments/{id}")
async def edit_tournament(body: TournamentEdit, services: TheServices, id: str) -> Tournament:
    """A pause and a cancel wait for the hands in play."""
    await tournaments.set_status(services, id, body.status)
    return await services.store.read_long(reports.describe, id, None)


@router.post("/tournaments/{id}/again", status_code=201)
async def run_again(services: TheServices, id: str) -> Tournament:
    """Make a new tournament with the same settings, code and entrants."""
    return await services.store.read_long(reports.describe, await tournaments.run_again(services, id), None)


@router.delete("/tournaments/{id}/entrants/{player}")
async def remove_entrant(services: TheServices, id: str, player: str) -> Tournament:
    await tournaments.remove_entrant(services, id, player)
    return await services.store.read_long(reports.describe, id, None)
