"""The HTTP application. Every failure is `{"code", "message"}`."""

from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from baccarat.actions.services import Services
from baccarat.api.middleware import RequestChecks, failure
from baccarat.api.routes import (
    accounts,
    club,
    console,
    console_access,
    console_screens,
    console_tables,
    console_tournaments,
    dealer,
    evening,
    health,
    history,
    host_log,
    house_players,
    lab,
    learn,
    moderation,
    pages,
    past_evenings,
    players,
    roles,
    setup_check,
    statistics,
    stream,
    tables,
    tournaments,
)
from baccarat.errors import Refused
from baccarat.live.hub import Hub
from baccarat.live.visitor import Site
from baccarat.protocol.api import Failure

ROUTERS = (
    health.router,
    players.router,
    accounts.router,
    tables.router,
    stream.router,
    evening.router,
    host_log.router,
    console_access.router,
    roles.router,
    moderation.router,
    club.router,
    past_evenings.router,
    console.router,
    setup_check.router,
    console_tables.router,
    console_screens.router,
    dealer.router,
    console_tournaments.router,
    tournaments.router,
    house_players.router,
    history.router,
    statistics.router,
    learn.router,
    lab.router,
    pages.router,
)


def create_app(services: Services, hub: Hub, site: Site) -> FastAPI:
    app = FastAPI(
        title="baccarat-table",
        version=health.VERSION,
        # The interactive pages would load scripts from another origin.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        responses={"4XX": {"model": Failure}, 503: {"model": Failure}},
    )
    app.state.services, app.state.hub, app.state.site = services, hub, site
    for router in ROUTERS:
        app.include_router(router)
    app.add_middleware(RequestChecks, services=services, site=site)

    @app.exception_handler(Refused)
    async def refused(_: Request, refusal: Refused) -> Response:
        return failure(refusal)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        place = ".".join(part for part in first["loc"][1:] if isinstance(part, str)) or "the JSON body"
        return failure(Refused("malformed", f"{place[:100]}: {first['msg']}", 422))

    @app.exception_handler(HTTPException)
    async def not_routed(request: Request, error: HTTPException) -> Response:
        status = HTTPStatus(error.status_code)
        if status == 404 and "text/html" in request.headers.get("accept", ""):
            return pages.app_page(request, 404)
        response = failure(Refused(status.name.lower(), str(error.detail), status.value))
        response.headers.update(error.headers or {})
        return response

    return app
