"""Keeping an account: a login, other devices, bots, and its deletion."""

from baccarat.actions import passwords
from baccarat.actions.announcing import announce_deleted_lines, announce_edit
from baccarat.actions.rates import Rates, a_minute
from baccarat.actions.services import Services
from baccarat.bus.messages import PlayerChanged
from baccarat.errors import Refused
from baccarat.game.user_text import clean_label
from baccarat.protocol.account import Credentials, NewBotToken, NewCredentials
from baccarat.protocol.api import Me, SignedIn
from baccarat.store.people import accounts
from baccarat.store.people.accounts import Owner

# Each of these limits is for a minute. A whole party may share one address.
TRIES_FROM_ADDRESS = 60
TRIES_BY_VISITOR = 10
TRIES_AT_ACCOUNT = 100
TOKENS_MADE = 30


async def set_login(services: Services, owner: Owner, address: str, typed: NewCredentials) -> Me:
    login = passwords.fold_login(typed.login)
    if login is None:
        raise Refused("invalid_login", "A login has 2 to 64 letters, digits or . _ - + @, and no spaces.")
    _count_try(services.rates, f"#{owner.player}", address, owner.player)
    old_hash, recovering = await services.store.read(accounts.password_to_prove, owner)
    if (
        old_hash is not None
        and not recovering
        and not await passwords.matches(typed.current_password or "", old_hash)
    ):
        raise accounts.wrong_password()
    new_hash = await passwords.hash_password(typed.password)
    me = await services.store.write(accounts.set_login, owner, login, new_hash, old_hash)
    services.bus.publish(PlayerChanged(player=owner.player))
    return me


async def sign_in(services: Services, guest: int | None, address: str, typed: Credentials) -> SignedIn:
    """`guest` is the player whom the visitor is signed in as already, if any."""
    login = passwords.fold_login(typed.login) or ""
    _count_try(services.rates, login, address, guest)
    stored = await services.store.read(accounts.password_for, login)
    proved = await passwords.matches(typed.password, stored.hash if stored else None)
    done = (
        await services.store.write(accounts.sign_in, stored, services.clock()) if stored and proved else None
    )
    if done is None:
        raise Refused("wrong_login", "That login and password do not match.", 401)
    return _announce_device(services, *done)


async def make_link(services: Services, owner: Owner) -> tuple[str, int]:
    """Return the token of a link that signs one other device in, and the time at which it ends."""
    services.rates.per_minute("new links and tokens", TOKENS_MADE, str(owner.player))
    return await services.store.write(accounts.new_link, owner, services.clock())


async def use_link(services: Services, address: str, link: str) -> SignedIn:
    services.rates.per_minute("links tried", TRIES_FROM_ADDRESS, address)
    return _announce_device(services, *await services.store.write(accounts.use_link, link, services.clock()))


async def sign_out_everywhere(services: Services, owner: Owner, keep_this: bool) -> None:
    await services.store.write(accounts.sign_out_everywhere, owner, keep_this)
    services.bus.publish(PlayerChanged(player=owner.player))


async def make_bot_token(services: Services, owner: Owner, typed: str) -> NewBotToken:
    name = clean_label(typed)
    services.rates.per_minute("new links and tokens", TOKENS_MADE, str(owner.player))
    return await services.store.write(accounts.add_bot_token, owner, name, services.clock())


async def revoke_bot_token(services: Services, owner: Owner, token_id: str) -> None:
    await services.store.write(accounts.revoke_bot_token, owner, token_id)
    services.bus.publish(PlayerChanged(player=owner.player))


async def delete(services: Services, owner: Owner) -> None:
    erased = await services.store.write(accounts.erase, owner.player, owner)
    services.bus.publish(PlayerChanged(player=owner.player))
    announce_deleted_lines(services, erased.chat_lines)
    if erased.from_podium:
        await announce_edit(services, None)


def _announce_device(services: Services, player: int, signed_in: SignedIn) -> SignedIn:
    # The player's oldest device may have been signed out to make room.
    services.bus.publish(PlayerChanged(player=player))
    return signed_in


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
