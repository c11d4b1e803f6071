"""Becoming a guest, and being one."""

from fastapi import APIRouter, Response

from baccarat.actions import players
from baccarat.api.callers import Caller, SignedInPlayer, TheServices, ThisVisit
from baccarat.api.cookies import clear_cookie, give_cookie
from baccarat.live.visitor import PLAYER_COOKIE
from baccarat.protocol.api import Colouring, Me, Naming, SignedIn
from baccarat.store.people import players as stored

router = APIRouter(prefix="/api", tags=["players"])


@router.post("/guests", status_code=201)
async def create_guest(body: Naming, services: TheServices, visit: ThisVisit, response: Response) -> SignedIn:
    guest = await players.create_guest(services, visit.address, body.name)
    await give_cookie(services, visit, response, PLAYER_COOKIE, guest.token)
    return guest


@router.get("/me")
async def me(services: TheServices, player: SignedInPlayer) -> Me:
    return await services.store.read(stored.me, player.key)


@router.patch("/me")
async def rename(body: Naming, services: TheServices, player: SignedInPlayer) -> Me:
    return await players.rename(services, player, body.name)


@router.put("/me/colour")
async def recolour(body: Colouring, services: TheServices, player: SignedInPlayer) -> Me:
    return await players.recolour(services, player, body.colour)


@router.delete("/session", status_code=204)
async def leave(services: TheServices, visit: ThisVisit, caller: Caller, response: Response) -> None:
    """End the token that this request was made with. Bets already placed stand."""
    if caller is not None and visit.token is not None:
        await players.sign_out(services, visit.token)
        clear_cookie(visit, response, PLAYER_COOKIE)
