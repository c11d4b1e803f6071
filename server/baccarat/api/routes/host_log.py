"""The host's log, which anyone may read."""

from fastapi import APIRouter, Request

from baccarat.api.callers import IsHost, Key, TheHub, TheServices, identify
from baccarat.api.paging import Before, Limit
from baccarat.protocol.api import Page
from baccarat.protocol.parts import HostAction
from baccarat.store.host import host_log

router = APIRouter(prefix="/api", tags=["console"])


@router.get("/log")
async def read_log(
    request: Request,
    services: TheServices,
    hub: TheHub,
    is_host: IsHost,
    before: Before,
    limit: Limit = 50,
    key: Key = None,
) -> Page[HostAction]:
    """Lines since a table went private are for those who have its key or have bet at it, and the host."""
    reader = None
    if not is_host:
        caller = await identify(request)
        keyed = [table for table, room in hub.rooms.items() if room.table.code and room.admits(key)]
        reader = host_log.Reader(caller.key if caller else None, keyed, key)
    return await services.store.read_long(host_log.page, reader, before, limit)
