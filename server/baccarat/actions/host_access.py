"""Opening the host's console and closing it, and the roles that the host gives to others."""

from baccarat.actions.announcing import announce_edit, announce_log
from baccarat.actions.services import Services
from baccarat.errors import Refused
from baccarat.game.user_text import clean_label
from baccarat.protocol.roles import NewRoleLink, RoleLink, RoleSession
from baccarat.store.host import host_access, roles

LINKS_TRIED_PER_MINUTE = 60


async def use_link(services: Services, address: str, link: str) -> str:
    """Exchange a one-use link for a host's token."""
    services.rates.per_minute("console links tried", LINKS_TRIED_PER_MINUTE, address)
    return await services.store.write(host_access.use_link, link, services.clock())


async def make_link(services: Services) -> tuple[str, int]:
    return await services.store.write(host_access.new_link, services.clock())


async def sign_out_everywhere(services: Services) -> None:
    await services.store.write(host_access.sign_out_everywhere)
    await announce_edit(services, None)


async def give_role(services: Services, order: NewRoleLink) -> tuple[str, RoleLink]:
    """Return the link's token, and the link."""
    if (order.table is None) != (order.role == "moderator"):
        why = "A dealer's or a stream's link names a table. A moderator's is for every table, and names none."
        raise Refused("invalid_setting", why, 422)
    name = clean_label(order.name) if order.name else ""
    token, link, line = await services.store.write(
        roles.give, order.role, order.table, name, services.clock()
    )
    announce_log(services, [line])
    return token, link


async def take_role(services: Services, address: str, link: str) -> RoleSession:
    """Exchange a one-use link for its role's token."""
    services.rates.per_minute("console links tried", LINKS_TRIED_PER_MINUTE, address)
    return await services.store.write(roles.use_link, link, services.clock())


async def revoke_role(services: Services, link_id: str) -> None:
    line = await services.store.write(roles.revoke, link_id, services.clock())
    if line.table is None:
        announce_log(services, [line])
    else:
        await announce_edit(services, line.table, [line])
