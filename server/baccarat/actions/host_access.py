"""Opening the host's console, and closing it."""

from baccarat.actions.services import Services
from baccarat.store.host import host_access

LINKS_TRIED_PER_MINUTE = 60


async def use_link(services: Services, address: str, link: str) -> str:
    """Exchange a one-use link for a host's token."""
    services.rates.per_minute("console links tried", LINKS_TRIED_PER_MINUTE, address)
    return await services.store.write(host_access.use_link, link, services.clock())


async def make_link(services: Services) -> tuple[str, int]:
    return await services.store.write(host_access.new_link, services.clock())


async def sign_out_everywhere(services: Services) -> None:
    await services.store.write(host_access.sign_out_everywhere)
