"""All that a moderator may do. The host may do it here too. No answer holds a player's chips."""

from fastapi import APIRouter

from baccarat.actions import moderation
from baccarat.api.callers import AnyTable, HostOrModerator, TheServices
from baccarat.api.paging import Before, Limit, OnlyHere, RowId, Search
from baccarat.protocol.api import Page
from baccarat.protocol.console import HostedPlayer, ModeratedPlayer, PlayerEdit
from baccarat.store.host import player_control

router = APIRouter(prefix="/api/moderation", tags=["console"])


@router.get("/players")
async def find_players(
    _: HostOrModerator,
    services: TheServices,
    before: Before,
    limit: Limit = 50,
    search: Search = "",
    here: OnlyHere = False,
) -> Page[ModeratedPlayer]:
    found = await services.store.read_long(player_control.page, search.strip(), here, before, limit)
    return Page(items=[_without_chips(player) for player in found.items], next=found.next)


@router.get("/players/{id}")
async def find_player(_: HostOrModerator, services: TheServices, id: str) -> ModeratedPlayer:
    return _without_chips(await services.store.read(player_control.find, id))


@router.patch("/players/{id}")
async def moderate_player(
    role: HostOrModerator, body: PlayerEdit, services: TheServices, id: str
) -> ModeratedPlayer:
    return _without_chips(await moderation.edit_player(services, id, body, role))


@router.delete("/tables/{id}/chat/{line}", status_code=204)
async def moderate_chat(role: HostOrModerator, services: TheServices, table: AnyTable, line: RowId) -> None:
    await moderation.delete_chat_line(services, table, line, role)


def _without_chips(player: HostedPlayer) -> ModeratedPlayer:
    return ModeratedPlayer(**{name: getattr(player, name) for name in ModeratedPlayer.model_fields})
