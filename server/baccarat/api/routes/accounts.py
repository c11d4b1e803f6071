"""Keeping an account: a login, other devices, bots, and its deletion."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response

from baccarat.actions import passwords
from baccarat.actions.announcing import announce_edit
from baccarat.actions.rates import Rates, a_minute
from baccarat.api.callers import SignedInPlayer, ThisNode, ThisVisit
from baccarat.api.cookies import clear_cookie, replace_cookie
from baccarat.api.links import draw, one_use_link
from baccarat.bus.messages import Chatted, PlayerChanged
from baccarat.clock import now_ms
from baccarat.errors import Refused
from baccarat.game.user_text import clean_label
from baccarat.live.visitor import PLAYER_COOKIE, Visit
from baccarat.node.node import Node
from baccarat.protocol.account import (
    BotTokens,
    Credentials,
    LinkToken,
    NewBotToken,
    NewCredentials,
    OneUseLink,
)
from baccarat.protocol.api import Me, Naming, SignedIn
from baccarat.protocol.socket import ChatDeleted
from baccarat.store.people import accounts, players
from baccarat.store.people.accounts import Owner

# Each a minute. A whole party shares one address.
TRIES_FROM_ADDRESS = 60
TRIES_BY_VISITOR = 10
TRIES_AT_ACCOUNT = 100
TOKENS_MADE = 30

router = APIRouter(prefix="/api", tags=["accounts"])


async def _owner(node: ThisNode, visit: ThisVisit, player: SignedInPlayer) -> Owner:
    owner = Owner(player.key, players.hash_token(visit.token or ""))
    if await node.store.read(accounts.is_bot, owner.token_hash):
        raise Refused("bot_token", "A bot's token can play, but cannot change its account.", 403)
    return owner


ThisOwner = Annotated[Owner, Depends(_owner)]


@router.put("/me/login")
async def set_login(body: NewCredentials, node: ThisNode, visit: ThisVisit, owner: ThisOwner) -> Me:
    """Add a login and a password, or change them. A change signs out the player's other devices."""
    login = passwords.fold_login(body.login)
    if login is None:
        raise Refused("invalid_login", "A login has 2 to 64 letters, digits or . _ - + @, and no spaces.")
    _count_try(node.rates, f"#{owner.player}", visit.address, owner.player)
    old_hash = await node.store.read(accounts.password_of, owner.player)
    if old_hash is not None and not await passwords.matches(body.current_password or "", old_hash):
        raise accounts.wrong_password()
    new_hash = await passwords.hash_password(body.password)
    me = await node.store.write(accounts.set_login, owner, login, new_hash, old_hash)
    node.bus.publish(PlayerChanged(player=owner.player))
    return me


@router.post("/session", status_code=201)
async def sign_in(body: Credentials, node: ThisNode, visit: ThisVisit, response: Response) -> SignedIn:
    """An unknown login and a wrong password get one answer, after the same work."""
    login = passwords.fold_login(body.login) or ""
    # A token that has ended must not stop its holder from signing in, so it counts as none.
    guest = await node.store.read.gather(players.identify, players.hash_token(visit.token or ""))
    _count_try(node.rates, login, visit.address, guest.key if guest else None)
    stored = await node.store.read(accounts.password_for, login)
    proved = await passwords.matches(body.password, stored.hash if stored else None)
    done = await node.store.write(accounts.sign_in, stored, now_ms()) if stored and proved else None
    if done is None:
        raise Refused("wrong_login", "That login and password do not match.", 401)
    return await _welcome(node, visit, response, *done)


@router.post("/me/links", status_code=201)
async def make_link(node: ThisNode, visit: ThisVisit, owner: ThisOwner) -> OneUseLink:
    """A link that signs one other device in."""
    node.rates.per_minute("new links and tokens", TOKENS_MADE, str(owner.player))
    link = await node.store.write(accounts.new_link, owner, now_ms())
    page = f"{node.site.shared_url(visit)}/account"
    return await draw(node.rates, visit.address, lambda: one_use_link(page, *link))


@router.post("/session/link", status_code=201)
async def use_link(body: LinkToken, node: ThisNode, visit: ThisVisit, response: Response) -> SignedIn:
    node.rates.per_minute("links tried", TRIES_FROM_ADDRESS, visit.address)
    return await _welcome(
        node, visit, response, *await node.store.write(accounts.use_link, body.token, now_ms())
    )


@router.delete("/me/sessions", status_code=204)
async def sign_out_everywhere(
    node: ThisNode,
    visit: ThisVisit,
    owner: ThisOwner,
    response: Response,
    keep_this: Annotated[bool, Query(description="Spare the token that asks.")] = False,
) -> None:
    """End every token of this player: devices, bots and links."""
    await node.store.write(accounts.sign_out_everywhere, owner, keep_this)
    node.bus.publish(PlayerChanged(player=owner.player))
    if not keep_this:
        clear_cookie(visit, response, PLAYER_COOKIE)


@router.get("/me/tokens")
async def bot_tokens(node: ThisNode, owner: ThisOwner) -> BotTokens:
    return BotTokens(items=await node.store.read(accounts.bot_tokens, owner.player))


@router.post("/me/tokens", status_code=201)
async def make_bot_token(body: Naming, node: ThisNode, owner: ThisOwner) -> NewBotToken:
    """A token that plays as this player, with their chips."""
    name = clean_label(body.name)
    node.rates.per_minute("new links and tokens", TOKENS_MADE, str(owner.player))
    return await node.store.write(accounts.add_bot_token, owner, name, now_ms())


@router.delete("/me/tokens/{id}", status_code=204)
async def revoke_bot_token(node: ThisNode, owner: ThisOwner, id: str) -> None:
    await node.store.write(accounts.revoke_bot_token, owner, id)
    node.bus.publish(PlayerChanged(player=owner.player))


@router.delete("/me", status_code=204)
async def delete_account(node: ThisNode, visit: ThisVisit, owner: ThisOwner, response: Response) -> None:
    """Remove the name, login, chat and tokens. Bets in play are settled, and the ledger keeps the id."""
    erased = await node.store.write(accounts.erase, owner)
    node.bus.publish(PlayerChanged(player=owner.player))
    clear_cookie(visit, response, PLAYER_COOKIE)
    for table, change, line in erased.chat_lines:
        node.bus.publish(Chatted(table=table, change=change, message=ChatDeleted(id=str(line))))
    if erased.from_podium:
        await announce_edit(node, None)


def _count_try(rates: Rates, login: str, address: str, player: int | None) -> None:
    """A try counts against whoever makes it, so that a stranger's guesses do not lock the owner out."""
    by_anyone = a_minute("passwords tried for one login by everyone", TRIES_AT_ACCOUNT, login)
    from_here = a_minute("passwords tried for one login from here", TRIES_FROM_ADDRESS, login, address)
    # While a login is guessed at from many addresses, each address has one try a minute.
    if rates.used(by_anyone) >= by_anyone.most:
        shared = [from_here._replace(most=1, refusal=by_anyone.refusal)]
    else:
        shared = [from_here, by_anyone]
    rates.take(
        a_minute("passwords tried for one login", TRIES_BY_VISITOR, login, address, player),
        a_minute("passwords tried from one address", TRIES_FROM_ADDRESS, address),
        *shared,
    )


async def _welcome(
    node: Node, visit: Visit, response: Response, player: int, signed_in: SignedIn
) -> SignedIn:
    # The player's oldest device may have been signed out to make room.
    node.bus.publish(PlayerChanged(player=player))
    await replace_cookie(node, visit, response, PLAYER_COOKIE, signed_in.token)
    return signed_in
