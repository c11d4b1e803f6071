"""The host changes what holds for the whole server, or makes an announcement to every table."""

from baccarat.actions.announcing import announce_edit
from baccarat.actions.services import Services
from baccarat.game import club_setup
from baccarat.protocol.club import ClubEdit, ClubSettings
from baccarat.store.host import club


async def edit(services: Services, order: ClubEdit) -> ClubSettings:
    settings, logged = await services.store.write(club.edit, club_setup.checked(order), services.clock())
    if logged:
        await announce_edit(services, None, logged)
    return settings
