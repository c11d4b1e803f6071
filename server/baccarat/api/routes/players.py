"""Becoming a guest, and being one."""

from fastapi import APIRouter, Response

from baccarat.api.callers import Caller, SignedInPlayer, ThisNode, ThisVisit
from baccarat.api.cookies import clear_cookie, give_cookie
from baccarat.bus.messages import PlayerChanged
from baccarat.clock import now_ms
from baccarat.game.user_text import clean_name
from baccarat.live.visitor import PLAYER_COOKIE
from baccarat.protocol.api import Me, Naming, SignedIn
from baccarat.rules.bets import CHIP
from baccarat.store.people import players

RENAMES_PER_MINUTE = 10

router = APIRouter(prefix="/api", tags=["players"])


@router.post("/guests", status_code=201)
async def create_guest(body: Naming, node: ThisNode, visit: ThisVisit, response: Response) -> SignedIn:
    name = clean_name(body.name)
    node.rates.per_minute("new guests", node.config.limits.guests_per_minute, visit.address)
    me, token = await node.store.write(
        players.create_guest, name, node.config.starting_balance * CHIP, now_ms()
    )
    await give_cookie(node, visit, response, PLAYER_COOKIE, token)
    return SignedIn(player=me, token=token)


@router.get("/me")
async def me(node: ThisNode, player: SignedInPlayer) -> Me:
    return await node.store.read(players.me, player.key)


@router.patch("/me")
async def rename(body: Naming, node: ThisNode, player: SignedInPlayer) -> Me:
    name = clean_name(body.name)
    node.rates.per_minute("changes of name", RENAMES_PER_MINUTE, player.id)
    renamed = await node.store.write(players.rename, player.key, name)
    node.bus.publish(PlayerChanged(player=player.key))
    return renamed


@router.delete("/session", status_code=204)
async def leave(node: ThisNode, visit: ThisVisit, caller: Caller, response: Response) -> None:
    """End the token that this request was made with. Bets already placed stand."""
    if caller is not None and visit.token is not None:
        await node.store.write(players.revoke_token, players.hash_token(visit.token))
        node.bus.publish(PlayerChanged(player=caller.key))
        clear_cookie(visit, response, PLAYER_COOKIE)
