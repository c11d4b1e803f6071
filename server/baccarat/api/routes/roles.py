"""The links by which the host makes someone a moderator or a table's dealer, or lets a stream watch."""

from fastapi import APIRouter, Response

from baccarat.actions import host_access
from baccarat.api.callers import HostOnly, SharedUrl, TheHub, TheServices, ThisVisit, any_table, role_cookie
from baccarat.api.cookies import replace_cookie
from baccarat.api.links import link_to
from baccarat.live.visitor import is_local
from baccarat.protocol.account import LinkToken
from baccarat.protocol.parts import GivenRole
from baccarat.protocol.roles import MadeRoleLink, NewRoleLink, RoleLinks, RoleSession
from baccarat.store.host import roles

router = APIRouter(prefix="/api", tags=["console"])

# Each role's link opens this page, with its token after the `#`.
_PAGES: dict[GivenRole, str] = {
    "moderator": "/moderate",
    "dealer": "/tables/{table}/deal",
    "stream": "/streams/{table}",
}


@router.get("/console/roles", dependencies=[HostOnly])
async def list_roles(services: TheServices) -> RoleLinks:
    return RoleLinks(items=await services.store.read(roles.listed, services.clock()))


@router.post("/console/roles", status_code=201, dependencies=[HostOnly])
async def give_role(body: NewRoleLink, services: TheServices, hub: TheHub, base: SharedUrl) -> MadeRoleLink:
    if body.table is not None:
        await any_table(hub, body.table)
    token, link = await host_access.give_role(services, body)
    path = "/tournaments/{tournament}/stream" if link.tournament else _PAGES[link.role]
    page = base + path.format(table=link.table, tournament=link.tournament)
    return MadeRoleLink(**dict(link), **dict(link_to(f"{page}#{token}")), local_only=is_local(page))


@router.delete("/console/roles/{id}", status_code=204, dependencies=[HostOnly])
async def revoke_role(services: TheServices, id: str) -> None:
    """End a link, or the token that it was exchanged for."""
    await host_access.revoke_role(services, id)


@router.post("/roles/session", status_code=201)
async def take_role(
    body: LinkToken, services: TheServices, visit: ThisVisit, response: Response
) -> RoleSession:
    """Exchange a moderator's or a dealer's one-use link for that role's cookie, and a token for scripts."""
    session = await host_access.take_role(services, visit.address, body.token)
    await replace_cookie(services, visit, response, role_cookie(session.role), session.token)
    return session
