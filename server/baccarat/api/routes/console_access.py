"""Into and out of the host's console."""

from fastapi import APIRouter, Response

from baccarat.actions import host_access, players
from baccarat.api.callers import HostOnly, SharedUrl, TheServices, ThisVisit
from baccarat.api.cookies import clear_cookie, replace_cookie
from baccarat.api.links import one_use_link
from baccarat.live.visitor import HOST_COOKIE
from baccarat.protocol.account import LinkToken, OneUseLink
from baccarat.protocol.console import HostSession

router = APIRouter(prefix="/api/console", tags=["console"])


@router.post("/session", status_code=201)
async def open_console(
    body: LinkToken, services: TheServices, visit: ThisVisit, response: Response
) -> HostSession:
    """Exchange a one-use link for the host's cookie, and a token for scripts."""
    token = await host_access.use_link(services, visit.address, body.token)
    await replace_cookie(services, visit, response, HOST_COOKIE, token)
    return HostSession(token=token)


@router.post("/links", status_code=201, dependencies=[HostOnly])
async def make_console_link(services: TheServices, base: SharedUrl) -> OneUseLink:
    """A link that opens the console on one other device."""
    return one_use_link(f"{base}/console", *await host_access.make_link(services))


@router.delete("/session", status_code=204, dependencies=[HostOnly])
async def close_console(services: TheServices, visit: ThisVisit, response: Response) -> None:
    await players.sign_out(services, visit.host_token or "")
    clear_cookie(visit, response, HOST_COOKIE)


@router.delete("/sessions", status_code=204, dependencies=[HostOnly])
async def close_console_everywhere(services: TheServices, visit: ThisVisit, response: Response) -> None:
    await host_access.sign_out_everywhere(services)
    clear_cookie(visit, response, HOST_COOKIE)
