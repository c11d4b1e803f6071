"""The console's check of the server's set-up."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Request

from baccarat.api import setup_check
from baccarat.api.callers import HostOnly, TheServices, ThisVisit
from baccarat.protocol.setup_check import SetupCheck

router = APIRouter(prefix="/api/console", tags=["console"], dependencies=[HostOnly])

Page = Annotated[
    str, Query(max_length=500, description="The server's address, as the caller's browser has it.")
]


@router.get("/setup")
async def check_setup(
    request: Request, services: TheServices, visit: ThisVisit, page: Page = ""
) -> SetupCheck:
    """What is wrong with the link, the proxy, the backups and the disk, as this node sees them."""
    peer = request.client.host if request.client else ""
    page = page or visit.base_url + visit.root
    network = setup_check.network(request.app.state.site, visit, page, peer, request.headers)
    storage = await asyncio.to_thread(setup_check.storage, services.store.database.path, services.backups)
    return SetupCheck(checks=[*network, *storage])
