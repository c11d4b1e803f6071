"""Keeping an account: a login, other devices, bots, and its deletion."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from baccarat.actions import accounts
from baccarat.api.callers import SharedUrl, TheServices, ThisOwner, ThisVisit, holder_of
from baccarat.api.cookies import clear_cookie, replace_cookie
from baccarat.api.links import draw, one_use_link
from baccarat.live.visitor import PLAYER_COOKIE
from baccarat.protocol.account import (
    BotTokens,
    Credentials,
    LinkToken,
    NewBotToken,
    NewCredentials,
    OneUseLink,
)
from baccarat.protocol.api import Me, Naming, SignedIn
from baccarat.store.people import accounts as stored

router = APIRouter(prefix="/api", tags=["accounts"])


@router.put("/me/login")
async def set_login(body: NewCredentials, services: TheServices, visit: ThisVisit, owner: ThisOwner) -> Me:
    """Add a login and a password, or change them. A change signs out the player's other devices."""
    return await accounts.set_login(services, owner, visit.address, body)


@router.post("/session", status_code=201)
async def sign_in(
    body: Credentials, request: Request, services: TheServices, visit: ThisVisit, response: Response
) -> SignedIn:
    """An unknown login and a wrong password get one answer, after the same work."""
    # A token that has ended must not stop its holder from signing in, so it counts as none.
    guest = (await holder_of(request, visit.token)).player
    signed_in = await accounts.sign_in(services, guest.key if guest else None, visit.address, body)
    await replace_cookie(services, visit, response, PLAYER_COOKIE, signed_in.token)
    return signed_in


@router.post("/me/links", status_code=201)
async def make_link(services: TheServices, base: SharedUrl, visit: ThisVisit, owner: ThisOwner) -> OneUseLink:
    """A link that signs one other device in."""
    link = await accounts.make_link(services, owner)
    return await draw(services.rates, visit.address, lambda: one_use_link(f"{base}/account", *link))


@router.post("/session/link", status_code=201)
async def use_link(body: LinkToken, services: TheServices, visit: ThisVisit, response: Response) -> SignedIn:
    signed_in = await accounts.use_link(services, visit.address, body.token)
    await replace_cookie(services, visit, response, PLAYER_COOKIE, signed_in.token)
    return signed_in


@router.delete("/me/sessions", status_code=204)
async def sign_out_everywhere(
    services: TheServices,
    visit: ThisVisit,
    owner: ThisOwner,
    response: Response,
    keep_this: Annotated[bool, Query(description="Spare the token that asks.")] = False,
) -> None:
    """End every token of this player: devices, bots and links."""
    await accounts.sign_out_everywhere(services, owner, keep_this)
    if not keep_this:
        clear_cookie(visit, response, PLAYER_COOKIE)


@router.get("/me/tokens")
async def bot_tokens(services: TheServices, owner: ThisOwner) -> BotTokens:
    return BotTokens(items=await services.store.read(stored.bot_tokens, owner.player))


@router.post("/me/tokens", status_code=201)
async def make_bot_token(body: Naming, services: TheServices, owner: ThisOwner) -> NewBotToken:
    """A token that plays as this player, with their chips."""
    return await accounts.make_bot_token(services, owner, body.name)


@router.delete("/me/tokens/{id}", status_code=204)
async def revoke_bot_token(services: TheServices, owner: ThisOwner, id: str) -> None:
    await accounts.revoke_bot_token(services, owner, id)


@router.delete("/me", status_code=204)
async def delete_account(
    services: TheServices, visit: ThisVisit, owner: ThisOwner, response: Response
) -> None:
    """Remove the name, login, chat and tokens. Bets in play are settled, and the ledger keeps the id."""
    await accounts.delete(services, owner)
    clear_cookie(visit, response, PLAYER_COOKIE)
