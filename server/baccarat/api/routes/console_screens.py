"""Keeping a big screen at its table when the table gets a new code."""

from fastapi import APIRouter

from baccarat.actions import screens
from baccarat.api.callers import AnyTable, HostOnly, IsHost, SharedUrl, TheServices
from baccarat.protocol.console import ScreenAccess, ScreenCode, ScreenLink, ScreenSecrets

router = APIRouter(prefix="/api", tags=["console"])


@router.post("/screens")
async def screen_access(body: ScreenSecrets, services: TheServices, is_host: IsHost) -> ScreenAccess:
    """The table's key for a screen that the host has let in, and for any other the code that would."""
    return await screens.admit(services, body, is_host)


@router.get("/console/tables/{id}/screens", dependencies=[HostOnly])
async def screen_link(services: TheServices, base: SharedUrl, table: AnyTable) -> ScreenLink:
    secret = await screens.link_secret(services, table)
    return ScreenLink(url=f"{base}/tables/{table}/screen#{secret}")


@router.post("/console/tables/{id}/screens", status_code=204, dependencies=[HostOnly])
async def pair_screen(body: ScreenCode, services: TheServices, table: AnyTable) -> None:
    await screens.pair(services, table, body.code)


@router.delete("/console/tables/{id}/screens", status_code=204, dependencies=[HostOnly])
async def unpair_screens(services: TheServices, table: AnyTable) -> None:
    """End the link and every pairing. A screen that has the table's key keeps it until the next new code."""
    await screens.unpair_all(services, table)
