"""Giving a browser its tokens, and taking them away.

A browser shares cookies between the ports of one host name. A cookie therefore has its plain name unless
another server's token is there, and then it has a name that is this server's own.
"""

from fastapi import Response

from baccarat.actions.players import sign_out
from baccarat.actions.services import Services
from baccarat.live.visitor import Visit
from baccarat.store.people import players

# Browsers keep a cookie for no longer than this.
COOKIE_SECONDS = 400 * 24 * 3600


async def give_cookie(services: Services, visit: Visit, response: Response, name: str, token: str) -> None:
    held = visit.cookie(name)
    ours = held is None or await services.store.read(players.is_issued, players.hash_token(held))
    _set(response, visit, visit.cookie_name(name) if ours else visit.own_name(name), token, COOKIE_SECONDS)


async def replace_cookie(services: Services, visit: Visit, response: Response, name: str, token: str) -> None:
    """Give the cookie, and end the token that a browser loses by it. A program may have kept its copy."""
    await give_cookie(services, visit, response, name, token)
    if visit.from_page and (held := visit.cookie(name)) is not None:
        await sign_out(services, held)


def clear_cookie(visit: Visit, response: Response, name: str) -> None:
    """The visit must have been signed in, because a stranger's cookie may be another server's."""
    _set(response, visit, visit.cookie_name(name), "", 0)


def _set(response: Response, visit: Visit, name: str, token: str, seconds: int) -> None:
    response.set_cookie(
        name,
        token,
        max_age=seconds,
        path=visit.root or "/",
        httponly=True,
        samesite="lax",
        secure=visit.secure,
    )
