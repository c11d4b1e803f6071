"""A player's login, devices and bots, and the end of their account.

Every change locks the player's row first, so nothing signs in behind a sign-out or a new password.
"""

from typing import NamedTuple

from sqlalchemy import Connection, delete, select, update

from baccarat.errors import Refused, no_such
from baccarat.protocol.account import MAX_BOT_TOKENS, BotToken, NewBotToken
from baccarat.protocol.api import Me, SignedIn
from baccarat.protocol.club import Recovery
from baccarat.store.db import leases
from baccarat.store.db.schema import players, tokens
from baccarat.store.host import evenings
from baccarat.store.people import chat
from baccarat.store.people.players import hash_token, in_date, issue_token, me

MAX_DEVICES = 20
LINK_MINUTES = 10
RECOVERY_HOURS = 24

# A recovery link has this label, and so has the token that it becomes until that sets a password.
_RECOVERY = "recovery"


class Owner(NamedTuple):
    """An owner is a player with the token that their request came with."""

    player: int
    token_hash: str


class Password(NamedTuple):
    player: int
    hash: str


class Erased(NamedTuple):
    from_podium: bool
    chat_lines: list[chat.Deleted]


def password_of(connection: Connection, player: int) -> str | None:
    return connection.execute(select(players.c.password_hash).where(players.c.key == player)).scalar()


def password_to_prove(connection: Connection, owner: Owner) -> tuple[str | None, bool]:
    """Return the player's password hash, and whether this token may replace it without knowing it."""
    recovered = recovery(connection, owner.token_hash)
    return password_of(connection, owner.player), recovered is not None and recovered.may_set_password


def recovery(connection: Connection, token_hash: str) -> Recovery | None:
    query = select(players.c.id, players.c.recovered_at, tokens.c.label, tokens.c.kind).join(tokens)
    row = connection.execute(query.where(tokens.c.hash == token_hash, tokens.c.kind != "device_link")).first()
    if row is None or row.recovered_at is None:
        return None
    may_set_password = (row.kind, row.label) == ("browser", _RECOVERY)
    return Recovery(player=row.id, made_at=row.recovered_at, may_set_password=may_set_password)


def password_for(connection: Connection, login: str) -> Password | None:
    query = select(players.c.key, players.c.password_hash).where(players.c.login == login)
    row = connection.execute(query).first()
    return Password(*row) if row else None


def set_login(connection: Connection, owner: Owner, login: str, new_hash: str, old_hash: str | None) -> Me:
    """`old_hash` is the password that the owner has proved. Replacing one signs their other devices out."""
    leases.cluster_lock(connection)
    _lock_as_owner(connection, owner)
    if password_of(connection, owner.player) != old_hash:
        raise wrong_password()
    holder = password_for(connection, login)
    if holder is not None and holder.player != owner.player:
        raise Refused("login_taken", "That login is taken. Choose another.", 409)
    connection.execute(
        update(players).where(players.c.key == owner.player).values(login=login, password_hash=new_hash)
    )
    recovered = (tokens.c.player == owner.player, tokens.c.kind == "browser", tokens.c.label == _RECOVERY)
    connection.execute(update(tokens).where(*recovered).values(label=""))
    if old_hash is not None:
        others = (tokens.c.player == owner.player, tokens.c.hash != owner.token_hash, tokens.c.kind != "bot")
        connection.execute(delete(tokens).where(*others))
    return me(connection, owner.player)


def wrong_password() -> Refused:
    return Refused("wrong_password", "That is not your current password.", 403)


def sign_in(connection: Connection, proved: Password, now: int) -> tuple[int, SignedIn] | None:
    """Return None if the password has changed since it was checked."""
    _lock(connection, proved.player)
    if password_of(connection, proved.player) != proved.hash:
        return None
    return proved.player, _add_device(connection, proved.player, now)


def new_link(connection: Connection, owner: Owner, now: int) -> tuple[str, int]:
    """Return a link's token and the time at which it ends. The player's earlier link stops working."""
    _lock_as_owner(connection, owner)
    connection.execute(delete(tokens).where(tokens.c.player == owner.player, tokens.c.kind == "device_link"))
    expires_at = now + LINK_MINUTES * 60_000
    return issue_token(connection, owner.player, "device_link", now, expires_at=expires_at), expires_at


def new_recovery_link(connection: Connection, player: int, now: int) -> tuple[str, int]:
    """As `new_link`, for the host. The player's row must be locked."""
    connection.execute(delete(tokens).where(tokens.c.player == player, tokens.c.kind == "device_link"))
    connection.execute(update(players).where(players.c.key == player).values(recovered_at=now))
    expires_at = now + RECOVERY_HOURS * 3_600_000
    return issue_token(connection, player, "device_link", now, _RECOVERY, expires_at), expires_at


def use_link(connection: Connection, link: str, now: int) -> tuple[int, SignedIn]:
    usable = (tokens.c.hash == hash_token(link), tokens.c.kind == "device_link", in_date(now))
    if (player := connection.scalar(select(tokens.c.player).where(*usable))) is not None:
        _lock(connection, player)
        if used := connection.execute(delete(tokens).where(*usable).returning(tokens.c.label)).first():
            return player, _add_device(connection, player, now, used.label)
    raise Refused("link_expired", "That link has been used or has expired. Make a new one.", 401)


def sign_out_everywhere(connection: Connection, owner: Owner, keep_this: bool) -> None:
    """Bots' tokens and links end too, since whoever had the account could have made them."""
    _lock_as_owner(connection, owner)
    kept = owner.token_hash if keep_this else ""
    connection.execute(delete(tokens).where(tokens.c.player == owner.player, tokens.c.hash != kept))


def bot_tokens(connection: Connection, player: int) -> list[BotToken]:
    query = select(tokens).where(tokens.c.player == player, tokens.c.kind == "bot")
    return [
        BotToken(id=row.id, name=row.label, created_at=row.created_at)
        for row in connection.execute(query.order_by(tokens.c.created_at.desc(), tokens.c.id))
    ]


def add_bot_token(connection: Connection, owner: Owner, name: str, now: int) -> NewBotToken:
    _lock_as_owner(connection, owner)
    if len(bot_tokens(connection, owner.player)) >= MAX_BOT_TOKENS:
        raise Refused("too_many_tokens", f"A player has at most {MAX_BOT_TOKENS} tokens. Revoke one.", 409)
    token = issue_token(connection, owner.player, "bot", now, name)
    token_id = connection.execute(select(tokens.c.id).where(tokens.c.hash == hash_token(token))).scalar_one()
    return NewBotToken(id=token_id, name=name, created_at=now, token=token)


def revoke_bot_token(connection: Connection, owner: Owner, token_id: str) -> None:
    _lock_as_owner(connection, owner)
    own = (tokens.c.player == owner.player, tokens.c.kind == "bot", tokens.c.id == token_id)
    if not (token_id.isalnum() and connection.execute(delete(tokens).where(*own)).rowcount):
        raise no_such("token")


def erase(connection: Connection, player: int, owner: Owner | None = None) -> Erased:
    """Remove all that names a player. Their id, bets and ledger stay. With no `owner`, the host acts."""
    leases.cluster_lock(connection)
    # The tables are locked before the player, which is the order that a dealer locks them in.
    erased = Erased(
        evenings.rename(connection, me(connection, player).id, ""), chat.forget(connection, player)
    )
    if owner is not None:
        _lock_as_owner(connection, owner)
    connection.execute(
        update(players)
        .where(players.c.key == player)
        .values(name="", login=None, password_hash=None, colour=None, deleted=True)
    )
    connection.execute(delete(tokens).where(tokens.c.player == player))
    return erased


def _lock(connection: Connection, player: int) -> None:
    connection.execute(select(players.c.key).where(players.c.key == player).with_for_update(key_share=True))


def _lock_as_owner(connection: Connection, owner: Owner) -> None:
    _lock(connection, owner.player)
    if connection.scalar(select(tokens.c.id).where(tokens.c.hash == owner.token_hash)) is None:
        raise Refused("not_signed_in", "This device has been signed out.", 401)


def _add_device(connection: Connection, player: int, now: int, label: str = "") -> SignedIn:
    devices = (tokens.c.player == player, tokens.c.kind == "browser")
    newest = select(tokens.c.hash).where(*devices).order_by(tokens.c.created_at.desc()).limit(MAX_DEVICES - 1)
    connection.execute(delete(tokens).where(*devices, tokens.c.hash.not_in(newest)))
    return SignedIn(
        player=me(connection, player), token=issue_token(connection, player, "browser", now, label)
    )
