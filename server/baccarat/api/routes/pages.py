"""The browser client: one page for every address, and the files that it loads."""

import gzip
import mimetypes
import re
import unicodedata
from collections.abc import Awaitable
from functools import cache
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from baccarat.api import previews
from baccarat.api.access import require_round, require_shoe
from baccarat.api.callers import Caller, Key, TheHub, TheServices, ThisVisit
from baccarat.errors import Refused, no_such
from baccarat.game.codes import opens
from baccarat.game.user_text import clean_code
from baccarat.store.tournament import tournaments

STATIC = Path(__file__).parents[1] / "static"

_OPEN_PAGES = (
    "/",
    "/audit",
    "/learn",
    "/learn/{step}",
    "/drill",
    "/lab",
    "/history",
    "/statistics",
    "/account",
    "/console",
    "/log",
    "/moderate",
    "/evenings",
    "/streams/{id}",
    "/streams/{id}/overlay",
    "/tournaments/{id}/stream",
    "/tournaments/{id}/stream/overlay",
)
_NAMED_FILES = ("manifest.webmanifest", "icon-180.png", "icon-192.png", "icon-512.png", previews.PICTURE)
_TYPES = {
    ".webmanifest": "application/manifest+json",
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".svg": "image/svg+xml",
}
_METHODS = ["GET", "HEAD"]

router = APIRouter(include_in_schema=False)


async def page(request: Request) -> Response:
    return app_page(request, 200)


for _path in _OPEN_PAGES:
    router.add_api_route(_path, page, methods=_METHODS)


@router.api_route("/tables/{id}", methods=_METHODS)
async def play_page(request: Request, hub: TheHub, visit: ThisVisit, id: str, key: Key = None) -> Response:
    room = await hub.find(id)
    if room and room.admits(key):
        # A player's socket would wake the table before their page could pledge.
        return app_page(request, 200, previews.of_table(room), knock=visit.token is None)
    return app_page(request, 404)


@router.api_route("/tables/{id}/screen", methods=_METHODS)
@router.api_route("/tables/{id}/rules", methods=_METHODS)
@router.api_route("/tables/{id}/history", methods=_METHODS)
async def table_page(request: Request, hub: TheHub, id: str, key: Key = None) -> Response:
    room = await hub.find(id)
    if room and room.admits(key):
        return app_page(request, 200, previews.of_table(room))
    return app_page(request, 404)


@router.api_route("/tournaments/{id}", methods=_METHODS)
@router.api_route("/tournaments/{id}/screen", methods=_METHODS)
async def tournament_page(request: Request, services: TheServices, id: str, key: Key = None) -> Response:
    async def require_tournament() -> None:
        if not opens((await services.store.read(tournaments.load, id)).code, key):
            raise no_such("tournament")

    return await _page_if(request, require_tournament())


@router.api_route("/tables/{id}/deal", methods=_METHODS)
async def dealers_page(request: Request) -> Response:
    """The pad's link has no key, so this answer does not say whether a private table exists."""
    return app_page(request, 200)


@router.api_route("/rounds/{id}", methods=_METHODS)
async def round_page(
    request: Request, services: TheServices, hub: TheHub, caller: Caller, id: str, key: Key = None
) -> Response:
    return await _page_if(request, require_round(services.store, hub, caller, id, key))


@router.api_route("/shoes/{id}", methods=_METHODS)
@router.api_route("/shoes/{id}/replay", methods=_METHODS)
async def shoe_page(
    request: Request, services: TheServices, hub: TheHub, caller: Caller, id: str, key: Key = None
) -> Response:
    return await _page_if(request, require_shoe(services.store, hub, caller, id, key))


@router.get("/j/{code}")
async def short_link(
    request: Request, services: TheServices, hub: TheHub, visit: ThisVisit, code: str
) -> Response:
    """`code` is the id of a public table or tournament, or a private one's code, as typed from a screen."""
    if code in hub.rooms and hub.rooms[code].table.code is None:
        return RedirectResponse(f"{visit.root}/tables/{code}")
    # The lobby tries a code before it follows it.
    services.rates.per_minute("codes tried", 2 * services.config.limits.guests_per_minute, visit.address)
    typed = clean_code(code)
    if found := await services.store.read(tournaments.find_by_code, typed):
        return RedirectResponse(
            f"{visit.root}/tournaments/{found.id}" + (f"?key={found.code}" if found.code else "")
        )
    for room in hub.rooms.values():
        table = room.table
        if table.code is None and table.id.lower() == unicodedata.normalize("NFKC", code).lower():
            return RedirectResponse(f"{visit.root}/tables/{table.id}")
        if table.code is not None and room.admits(typed):
            return RedirectResponse(f"{visit.root}/tables/{table.id}?key={table.code}")
    return app_page(request, 404)


@router.get("/verifier.html")
async def verifier(request: Request) -> Response:
    """The verifier is a download, so that it runs from disk, away from this server."""
    response = _file(request, "verifier.html")
    response.headers["content-disposition"] = 'attachment; filename="baccarat-verifier.html"'
    return response


@router.api_route("/assets/{name}", methods=_METHODS)
async def asset(request: Request, name: str) -> Response:
    response = _file(request, f"assets/{name}")
    # Each name holds a hash of its content.
    response.headers["cache-control"] = "public, max-age=31536000, immutable"
    return response


async def named_file(request: Request) -> Response:
    response = _file(request, request.url.path.rpartition("/")[2])
    response.headers["cache-control"] = "public, max-age=86400"
    return response


for _name in _NAMED_FILES:
    router.add_api_route(f"/{_name}", named_file, methods=_METHODS)


def app_page(
    request: Request, status: int, preview: previews.Preview = previews.ANY_PAGE, *, knock: bool = False
) -> Response:
    """With `knock`, the page opens its table's socket while its main script loads."""
    if "index.html" not in _built():
        raise Refused("not_built", "The browser client is not built: run `npm run build` in client/.", 503)
    site, visit = request.app.state.site, request.scope["visit"]
    return HTMLResponse(previews.added_to(_index(visit.root, knock), preview, site.shared_url(visit)), status)


async def _page_if(request: Request, allowed: Awaitable[object]) -> Response:
    try:
        await allowed
    except Refused as refusal:
        return app_page(request, refusal.status)
    return app_page(request, 200)


def _file(request: Request, name: str) -> Response:
    if name not in _built():
        raise no_such("file")
    media_type = _TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0]
    headers = {"vary": "accept-encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(_gzipped(name), media_type=media_type, headers=headers | {"content-encoding": "gzip"})
    return Response(_built()[name], media_type=media_type, headers=headers)


@cache
def _built() -> dict[str, bytes]:
    return {
        path.relative_to(STATIC).as_posix(): path.read_bytes() for path in STATIC.rglob("*") if path.is_file()
    }


@cache
def _index(root: str, knock: bool) -> bytes:
    """The page is served at any depth, so each address in it is made to start at the server's root."""
    early = [name for name in _built() if knock and name.startswith("assets/knock-")]
    tags = "".join(f'<script type="module" async src="/{name}"></script>' for name in early)
    index = _built()["index.html"].replace(b"</head>", f"{tags}</head>".encode())
    return re.sub(rb'="\.?/', f'="{root}/'.encode(), index)


@cache
def _gzipped(name: str) -> bytes:
    return gzip.compress(_built()[name], compresslevel=6, mtime=0)
