"""What a route may ask for: the node, the visit, the player behind it, and a table that they may see."""

from typing import Annotated

from fastapi import Depends, Query, Request
from fastapi.security import HTTPBearer

from baccarat.errors import Refused
from baccarat.live.room import Room
from baccarat.live.visitor import Visit
from baccarat.node.node import Node
from baccarat.store.host import host_access
from baccarat.store.people import players
from baccarat.store.people.players import Player


async def _node(request: Request) -> Node:
    node: Node = request.app.state.node
    return node


async def _visit(request: Request) -> Visit:
    visit: Visit = request.scope["visit"]
    return visit


ThisNode = Annotated[Node, Depends(_node)]
ThisVisit = Annotated[Visit, Depends(_visit)]
Key = Annotated[str | None, Query(description="A private table's key.")]
# Only so that /openapi.json says which routes take a token.
_Documented = Annotated[object, Depends(HTTPBearer(auto_error=False))]


async def identify(node: Node, visit: Visit) -> Player | None:
    if visit.token is None:
        return None
    player = await node.store.read.gather(players.identify, players.hash_token(visit.token))
    if player is None and visit.bearer is not None:
        raise Refused("not_signed_in", "That token is not valid.", 401)
    return player


async def _caller(node: ThisNode, visit: ThisVisit, _: _Documented) -> Player | None:
    return await identify(node, visit)


Caller = Annotated[Player | None, Depends(_caller)]


async def _signed_in(caller: Caller) -> Player:
    if caller is None:
        raise Refused("not_signed_in", "Sit down at a table, or send a token.", 401)
    return caller


async def _room(node: ThisNode, id: str, key: Key = None) -> Room:
    return node.room(id, key)


SignedInPlayer = Annotated[Player, Depends(_signed_in)]
ThisRoom = Annotated[Room, Depends(_room)]


async def _is_host(node: ThisNode, visit: ThisVisit, _: _Documented) -> bool:
    token = visit.host_token
    return token is not None and await node.store.read(host_access.is_host, token)


IsHost = Annotated[bool, Depends(_is_host)]


async def _host(node: ThisNode, visit: ThisVisit, is_host: IsHost) -> None:
    if not is_host:
        status = 401 if await identify(node, visit) is None else 403
        raise Refused("not_host", "Only the host may do this. `baccarat console` makes a link.", status)


HostOnly = Depends(_host)


async def _no_bad_token(node: ThisNode, visit: ThisVisit) -> None:
    if visit.bearer is not None and not await node.store.read(host_access.is_host, visit.bearer):
        await identify(node, visit)


# For a route whose answer is the same for everyone.
NoBadToken = Depends(_no_bad_token)
