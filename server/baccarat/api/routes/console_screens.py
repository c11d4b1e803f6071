"""Keeping a big screen at its table when the table gets a new code."""

from fastapi import APIRouter

from baccarat.actions.announcing import announce_actions
from baccarat.api.callers import HostOnly, IsHost, ThisNode, ThisVisit
from baccarat.api.routes.console_tables import AnyTable
from baccarat.clock import now_ms
from baccarat.protocol.console import ScreenAccess, ScreenCode, ScreenLink, ScreenSecrets
from baccarat.store.host import screens

router = APIRouter(prefix="/api", tags=["console"])


@router.post("/screens")
async def screen_access(body: ScreenSecrets, node: ThisNode, is_host: IsHost) -> ScreenAccess:
    """The table's key for a screen that the host has let in, and for any other the code that would."""
    return await node.store.read_long(screens.access, body, is_host)


@router.get("/console/tables/{id}/screens", dependencies=[HostOnly])
async def screen_link(node: ThisNode, visit: ThisVisit, table: AnyTable) -> ScreenLink:
    secret = await node.store.read(screens.link_secret, table)
    return ScreenLink(url=f"{node.site.shared_url(visit)}/tables/{table}/screen#{secret}")


@router.post("/console/tables/{id}/screens", status_code=204, dependencies=[HostOnly])
async def pair_screen(body: ScreenCode, node: ThisNode, table: AnyTable) -> None:
    announce_actions(node, await node.store.write(screens.pair, table, body.code, now_ms()))


@router.delete("/console/tables/{id}/screens", status_code=204, dependencies=[HostOnly])
async def unpair_screens(node: ThisNode, table: AnyTable) -> None:
    """End the link and every pairing. A screen that has the table's key keeps it until the next new code."""
    announce_actions(node, await node.store.write(screens.unpair_all, table, now_ms()))
