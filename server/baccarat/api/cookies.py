"""Giving a browser its tokens, and taking them away.

A browser shares cookies between the ports of one host name. A cookie therefore has its plain name unless
another server's token is there, and then it has a name that is this server's own.
"""

from fastapi import Response

from baccarat.bus.messages import PlayerChanged
from baccarat.live.visitor import Visit
from baccarat.node.node import Node
from baccarat.store.people import players

# As long as browsers allow.
COOKIE_SECONDS = 400 * 24 * 3600


async def give_cookie(node: Node, visit: Visit, response: Response, name: str, token: str) -> None:
    held = visit.cookie(name)
    ours = held is None or await node.store.read(players.is_issued, players.hash_token(held))
    _set(response, visit, visit.cookie_name(name) if ours else visit.own_name(name), token, COOKIE_SECONDS)


async def replace_cookie(node: Node, visit: Visit, response: Response, name: str, token: str) -> None:
    """Give the cookie, and end the token that a browser loses by it. A program may have kept its copy."""
    await give_cookie(node, visit, response, name, token)
    if visit.from_page and (held := visit.cookie(name)) is not None:
        player = await node.store.write(players.revoke_token, players.hash_token(held))
        if player is not None:
            node.bus.publish(PlayerChanged(player=player))


def clear_cookie(visit: Visit, response: Response, name: str) -> None:
    """Only for a visit that was signed in, because a stranger's cookie may be another server's."""
    _set(response, visit, visit.cookie_name(name), "", 0)


def _set(response: Response, visit: Visit, name: str, token: str, seconds: int) -> None:
    response.set_cookie(name, token, max_age=seconds, httponly=True, samesite="lax", secure=visit.secure)
