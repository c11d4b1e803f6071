"""Into and out of the host's console."""

from fastapi import APIRouter, Response

from baccarat.api.callers import HostOnly, ThisNode, ThisVisit
from baccarat.api.cookies import clear_cookie, replace_cookie
from baccarat.api.links import one_use_link
from baccarat.clock import now_ms
from baccarat.live.visitor import HOST_COOKIE
from baccarat.protocol.account import LinkToken, OneUseLink
from baccarat.protocol.console import HostSession
from baccarat.store.host import host_access
from baccarat.store.people import players

LINKS_TRIED_PER_MINUTE = 60

router = APIRouter(prefix="/api/console", tags=["console"])


@router.post("/session", status_code=201)
async def open_console(body: LinkToken, node: ThisNode, visit: ThisVisit, response: Response) -> HostSession:
    """Exchange a one-use link for the host's cookie, and a token for scripts."""
    node.rates.per_minute("console links tried", LINKS_TRIED_PER_MINUTE, visit.address)
    token = await node.store.write(host_access.use_link, body.token, now_ms())
    await replace_cookie(node, visit, response, HOST_COOKIE, token)
    return HostSession(token=token)


@router.post("/links", status_code=201, dependencies=[HostOnly])
async def make_console_link(node: ThisNode, visit: ThisVisit) -> OneUseLink:
    """A link that opens the console on one other device."""
    link = await node.store.write(host_access.new_link, now_ms())
    return one_use_link(f"{node.site.shared_url(visit)}/console", *link)


@router.delete("/session", status_code=204, dependencies=[HostOnly])
async def close_console(node: ThisNode, visit: ThisVisit, response: Response) -> None:
    await node.store.write(players.revoke_token, players.hash_token(visit.host_token or ""))
    clear_cookie(visit, response, HOST_COOKIE)


@router.delete("/sessions", status_code=204, dependencies=[HostOnly])
async def close_console_everywhere(node: ThisNode, visit: ThisVisit, response: Response) -> None:
    await node.store.write(host_access.sign_out_everywhere)
    clear_cookie(visit, response, HOST_COOKIE)
