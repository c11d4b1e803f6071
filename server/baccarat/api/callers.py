"""What a route may ask for: the server's parts, the visit, whoever is behind it, and a table."""

from typing import Annotated, cast, get_args

from fastapi import Depends, Query, Request
from fastapi.security import HTTPBearer

from baccarat.actions.services import Services
from baccarat.errors import Refused, no_such
from baccarat.live.hub import Hub
from baccarat.live.room import Room
from baccarat.live.visitor import Site, Visit
from baccarat.protocol.parts import Role
from baccarat.store.people import players
from baccarat.store.people.accounts import Owner
from baccarat.store.people.players import Holder, Player


async def _services(request: Request) -> Services:
    return cast(Services, request.app.state.services)


async def _hub(request: Request) -> Hub:
    return cast(Hub, request.app.state.hub)


async def _visit(request: Request) -> Visit:
    return cast(Visit, request.scope["visit"])


async def _shared_url(request: Request) -> str:
    return cast(Site, request.app.state.site).shared_url(await _visit(request))


TheServices = Annotated[Services, Depends(_services)]
TheHub = Annotated[Hub, Depends(_hub)]
ThisVisit = Annotated[Visit, Depends(_visit)]
SharedUrl = Annotated[str, Depends(_shared_url)]
Key = Annotated[str | None, Query(description="A private table's key.")]
# This dependency only makes /openapi.json say which routes take a token.
_Documented = Annotated[object, Depends(HTTPBearer(auto_error=False))]


async def holder_of(request: Request, token: str | None) -> Holder:
    """A request looks each of its tokens up once, however many of its checks ask."""
    known: dict[str | None, Holder] = request.scope.setdefault("holders", {None: players.NOBODY})
    if token is not None and token not in known:
        store = (await _services(request)).store
        known[token] = await store.read.gather(players.holders, players.hash_token(token))
    return known[token]


async def identify(request: Request) -> Player | None:
    """A cookie that has ended counts as none, but a bearer token that is no player's is refused."""
    visit = await _visit(request)
    player = (await holder_of(request, visit.token)).player
    if player is None and visit.bearer is not None:
        raise Refused("not_signed_in", "That token is not valid.", 401)
    return player


async def _caller(request: Request, _: _Documented) -> Player | None:
    return await identify(request)


Caller = Annotated[Player | None, Depends(_caller)]


async def _signed_in(caller: Caller) -> Player:
    if caller is None:
        raise Refused("not_signed_in", "Sit down at a table, or send a token.", 401)
    return caller


SignedInPlayer = Annotated[Player, Depends(_signed_in)]


async def _owner(request: Request, player: SignedInPlayer) -> Owner:
    token = (await _visit(request)).token or ""
    if (await holder_of(request, token)).kind == "bot":
        raise Refused("bot_token", "A bot's token can play, but cannot change its account.", 403)
    return Owner(player.key, players.hash_token(token))


def role_cookie(role: Role) -> str:
    """Each role has a cookie of its own, so that one browser can moderate, deal and play."""
    return f"baccarat_{role}"


async def holder_as(request: Request, role: Role) -> Holder | None:
    """Return the request's token of `role`, if it has one."""
    visit = await _visit(request)
    holder = await holder_of(
        request, visit.cookie(role_cookie(role)) if visit.bearer is None else visit.bearer
    )
    return holder if holder.kind == role else None


async def require_role(request: Request, role: Role, table: str | None = None) -> Role:
    """Admit the host, or a holder of `role` for `table`, and return which."""
    if await holder_as(request, "host"):
        return "host"
    if (holder := await holder_as(request, role)) and holder.table == table:
        return role
    known = await _has_a_role(request) or await identify(request) is not None
    why = (
        "Only the host may do this. `baccarat console` makes a link."
        if role == "host"
        else f"Only the host or a {role} may do this. The host gives out links."
    )
    raise Refused(f"not_{role}", why, 403 if known else 401)


async def _has_a_role(request: Request) -> bool:
    return any([await holder_as(request, role) for role in get_args(Role)])


async def _is_host(request: Request, _: _Documented) -> bool:
    return await holder_as(request, "host") is not None


ThisOwner = Annotated[Owner, Depends(_owner)]
IsHost = Annotated[bool, Depends(_is_host)]


async def _caller_or_host(request: Request, visit: ThisVisit, is_host: IsHost) -> Player | None:
    """The host's token is no player's, but it may read what a player can. The host may be a player too."""
    return (await holder_of(request, visit.token)).player if is_host else await identify(request)


async def _host(request: Request, _: _Documented) -> None:
    await require_role(request, "host")


async def _moderator(request: Request, _: _Documented) -> Role:
    return await require_role(request, "moderator")


async def _no_bad_token(request: Request) -> None:
    if (await _visit(request)).bearer is not None and not await _has_a_role(request):
        await identify(request)


async def _room(hub: TheHub, id: str, key: Key = None) -> Room:
    await hub.find(id)
    return hub.room(id, key)


async def any_table(hub: TheHub, id: str) -> str:
    await hub.find(id)
    # Another node may have made the table a moment ago.
    if id not in hub.rooms:
        await hub.find_tables()
    if id not in hub.rooms:
        raise no_such("table")
    return id


CallerOrHost = Annotated[Player | None, Depends(_caller_or_host)]
HostOnly = Depends(_host)
HostOrModerator = Annotated[Role, Depends(_moderator)]
# A route whose answer is the same for everyone still refuses a bearer token that is not valid.
NoBadToken = Depends(_no_bad_token)
ThisRoom = Annotated[Room, Depends(_room)]
AnyTable = Annotated[str, Depends(any_table)]
