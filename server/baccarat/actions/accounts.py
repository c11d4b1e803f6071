"""Keeping an account: a login, other devices, bots, and its deletion.

Every change locks the player's row first, so nothing signs in behind a sign-out or a new password.
"""

from baccarat.actions import evenings, passwords
from baccarat.actions.rates import Rates, a_minute
from baccarat.actions.services import Services
from baccarat.actions.transaction import Transaction, commit, committed
from baccarat.bus.messages import PlayerChanged
from baccarat.errors import Refused
from baccarat.game.user_text import clean_label
from baccarat.protocol.account import MAX_BOT_TOKENS, Credentials, NewBotToken, NewCredentials
from baccarat.protocol.api import Me, SignedIn
from baccarat.store.db import leases
from baccarat.store.people import accounts, chat, players
from baccarat.store.people.accounts import Owner

# Each of these limits is for a minute. A whole party may share one address.
TRIES_FROM_ADDRESS = 60
TRIES_BY_VISITOR = 10
TRIES_AT_ACCOUNT = 100
TOKENS_MADE = 30


async def set_login(services: Services, owner: Owner, address: str, typed: NewCredentials) -> Me:
    """Replacing a password signs the player's other devices out."""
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
        raise _wrong_password()
    new_hash = await passwords.hash_password(typed.password)

    def work(tx: Transaction) -> Me:
        leases.cluster_lock(tx.connection)
        _lock_as_owner(tx, owner)
        if accounts.password_of(tx.connection, owner.player) != old_hash:
            raise _wrong_password()
        holder = accounts.password_for(tx.connection, login)
        if holder is not None and holder.player != owner.player:
            raise Refused("login_taken", "That login is taken. Choose another.", 409)
        accounts.set_login(tx.connection, owner.player, login, new_hash)
        if old_hash is not None:
            accounts.end_tokens(tx.connection, owner.player, owner.token_hash, keep_bots=True)
        tx.announce(PlayerChanged(player=owner.player))
        return players.me(tx.connection, owner.player)

    return await commit(services, work)


async def sign_in(services: Services, guest: int | None, address: str, typed: Credentials) -> SignedIn:
    """`guest` is the player whom the visitor is signed in as already, if any."""
    login = passwords.fold_login(typed.login) or ""
    _count_try(services.rates, login, address, guest)
    stored = await services.store.read(accounts.password_for, login)
    proved = await passwords.matches(typed.password, stored.hash if stored else None)
    wrong = Refused("wrong_login", "That login and password do not match.", 401)
    if stored is None or not proved:
        raise wrong

    def work(tx: Transaction) -> SignedIn:
        players.lock(tx.connection, stored.player)
        # The password may have changed since it was checked.
        if accounts.password_of(tx.connection, stored.player) != stored.hash:
            raise wrong
        return _add_device(tx, stored.player)

    return await commit(services, work)


async def make_link(services: Services, owner: Owner) -> tuple[str, int]:
    """Return the token of a link that signs one other device in, and the time at which it ends."""
    services.rates.per_minute("new links and tokens", TOKENS_MADE, str(owner.player))

    def work(tx: Transaction) -> tuple[str, int]:
        _lock_as_owner(tx, owner)
        return accounts.new_link(tx.connection, owner.player, tx.now)

    return await commit(services, work)


async def use_link(services: Services, address: str, link: str) -> SignedIn:
    services.rates.per_minute("links tried", TRIES_FROM_ADDRESS, address)

    def work(tx: Transaction) -> SignedIn:
        if (used := accounts.use_link(tx.connection, link, tx.now)) is None:
            raise Refused("link_expired", "That link has been used or has expired. Make a new one.", 401)
        return _add_device(tx, *used)

    return await commit(services, work)


@committed
def sign_out_everywhere(tx: Transaction, owner: Owner, keep_this: bool) -> None:
    """Bots' tokens and links end too, since whoever had the account could have made them."""
    _lock_as_owner(tx, owner)
    accounts.end_tokens(tx.connection, owner.player, owner.token_hash if keep_this else "")
    tx.announce(PlayerChanged(player=owner.player))


async def make_bot_token(services: Services, owner: Owner, typed: str) -> NewBotToken:
    name = clean_label(typed)
    services.rates.per_minute("new links and tokens", TOKENS_MADE, str(owner.player))

    def work(tx: Transaction) -> NewBotToken:
        _lock_as_owner(tx, owner)
        if len(accounts.bot_tokens(tx.connection, owner.player)) >= MAX_BOT_TOKENS:
            raise Refused(
                "too_many_tokens", f"A player has at most {MAX_BOT_TOKENS} tokens. Revoke one.", 409
            )
        return accounts.add_bot_token(tx.connection, owner.player, name, tx.now)

    return await commit(services, work)


@committed
def revoke_bot_token(tx: Transaction, owner: Owner, token_id: str) -> None:
    _lock_as_owner(tx, owner)
    accounts.remove_bot_token(tx.connection, owner.player, token_id)
    tx.announce(PlayerChanged(player=owner.player))


@committed
def delete(tx: Transaction, owner: Owner) -> None:
    leases.cluster_lock(tx.connection)
    erase(tx, owner.player, owner)


def erase(tx: Transaction, player: int, owner: Owner | None = None) -> None:
    """Remove all that names a player. Their id, bets and ledger stay. With no `owner`, the host acts."""
    tx.announce(PlayerChanged(player=player))
    # The tables are locked before the player, which is the order that a dealer locks them in.
    evenings.rename_on_podium(tx, players.me(tx.connection, player).id, "")
    tx.announce_deleted(chat.forget(tx.connection, player))
    if owner is not None:
        _lock_as_owner(tx, owner)
    players.change(tx.connection, player, name="", login=None, password_hash=None, colour=None, deleted=True)
    accounts.end_tokens(tx.connection, player)


def _lock_as_owner(tx: Transaction, owner: Owner) -> None:
    players.lock(tx.connection, owner.player)
    if not players.is_issued(tx.connection, owner.token_hash):
        raise Refused("not_signed_in", "This device has been signed out.", 401)


def _add_device(tx: Transaction, player: int, label: str = "") -> SignedIn:
    token = accounts.add_device(tx.connection, player, tx.now, label)
    # The player's oldest device may have been signed out to make room.
    tx.announce(PlayerChanged(player=player))
    return SignedIn(player=players.me(tx.connection, player), token=token)


def _wrong_password() -> Refused:
    return Refused("wrong_password", "That is not your current password.", 403)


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
