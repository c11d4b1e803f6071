"""What the server is, and how it is doing."""

import tomllib
from importlib import metadata
from pathlib import Path

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from baccarat import metrics
from baccarat.api.callers import TheServices
from baccarat.errors import Refused, Unavailable
from baccarat.fairness.signing import fingerprint
from baccarat.protocol.api import ServerInfo
from baccarat.store.db import meta
from baccarat.store.host import club

try:
    VERSION = metadata.version("baccarat-table")
except metadata.PackageNotFoundError:
    # `run.py` serves from a checkout, which is not installed.
    _PYPROJECT = Path(__file__).parents[4] / "pyproject.toml"
    VERSION = tomllib.loads(_PYPROJECT.read_text(encoding="utf-8"))["project"]["version"]

router = APIRouter(tags=["server"])


@router.get("/api/server")
async def server(services: TheServices) -> ServerInfo:
    return ServerInfo(
        version=VERSION,
        public_key=services.public_key,
        fingerprint=fingerprint(services.public_key),
        starting_balance=(await services.store.read(club.load)).starting_balance,
    )


@router.get("/healthz")
async def alive() -> dict[str, bool]:
    return {"ok": True}


@router.get("/readyz")
async def ready(services: TheServices) -> dict[str, bool]:
    """503 while the database cannot be read or its last write failed, and once it has shown damage.

    Tables deal without the bus.
    """
    if services.store.database.damage is not None:
        raise Refused("unavailable", "The database is damaged. Run `baccarat check`.", 503)
    if services.store.stalled:
        raise Unavailable
    await services.store.read(meta.evening)
    return {"ok": True}


@router.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
async def prometheus() -> Response:
    return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)
