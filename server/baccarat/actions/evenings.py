"""The host starts an evening, from equal stacks or not, and ends it with a podium."""

from baccarat.actions.announcing import announce_edit
from baccarat.actions.services import Services
from baccarat.protocol.parts import Evening
from baccarat.store.host import club, evenings


async def start(services: Services, keep_balances: bool = False) -> Evening:
    stack = None if keep_balances else (await services.store.read(club.load)).starting_balance
    evening, logged = await services.store.write(evenings.start, stack, services.clock())
    await announce_edit(services, None, logged)
    return evening


async def set_ended(services: Services, ended: bool) -> Evening:
    evening, logged = await services.store.write(evenings.set_ended, ended, services.clock())
    if logged:
        await announce_edit(services, None, logged)
    return evening
