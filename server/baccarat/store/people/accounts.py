"""A player's login, devices and bots."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, select, update

from baccarat.errors import no_such
from baccarat.protocol.account import BotToken, NewBotToken
from baccarat.protocol.club import Recovery
from baccarat.store.db.schema import players, tokens
from baccarat.store.people.players import change, hash_token, in_date, issue_token, lock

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


def set_login(connection: Connection, player: int, login: str, password_hash: str) -> None:
    change(connection, player, login=login, password_hash=password_hash)
    recovered = (tokens.c.player == player, tokens.c.kind == "browser", tokens.c.label == _RECOVERY)
    connection.execute(update(tokens).where(*recovered).values(label=""))


def new_link(connection: Connection, player: int, now: int, *, to_recover: bool = False) -> tuple[str, int]:
    """Return a link's token and the time at which it ends. The player's earlier link stops working."""
    connection.execute(delete(tokens).where(tokens.c.player == player, tokens.c.kind == "device_link"))
    expires_at = now + (RECOVERY_HOURS * 3_600_000 if to_recover else LINK_MINUTES * 60_000)
    label = _RECOVERY if to_recover else ""
    return issue_token(connection, player, "device_link", now, label, expires_at), expires_at


def use_link(connection: Connection, link: str, now: int) -> tuple[int, str] | None:
    """End a link that is in date, and return its player, who is then locked, and its label."""
    usable = (tokens.c.hash == hash_token(link), tokens.c.kind == "device_link", in_date(now))
    if (player := connection.scalar(select(tokens.c.player).where(*usable))) is None:
        return None
    lock(connection, player)
    label = connection.scalar(delete(tokens).where(*usable).returning(tokens.c.label))
    return None if label is None else (player, label)


def add_device(connection: Connection, player: int, now: int, label: str) -> str:
    """Return the token of a new device. The oldest one makes room for it."""
    devices = (tokens.c.player == player, tokens.c.kind == "browser")
    newest = select(tokens.c.hash).where(*devices).order_by(tokens.c.created_at.desc()).limit(MAX_DEVICES - 1)
    connection.execute(delete(tokens).where(*devices, tokens.c.hash.not_in(newest)))
    return issue_token(connection, player, "browser", now, label)


def end_tokens(connection: Connection, player: int, kept_hash: str = "", *, keep_bots: bool = False) -> None:
    ended = delete(tokens).where(tokens.c.player == player, tokens.c.hash != kept_hash)
    connection.execute(ended.where(tokens.c.kind != "bot") if keep_bots else ended)


def bot_tokens(connection: Connection, player: int) -> list[BotToken]:
    query = select(tokens).where(tokens.c.player == player, tokens.c.kind == "bot")
    return [
        BotToken(id=row.id, name=row.label, created_at=row.created_at)
        for row in connection.execute(query.order_by(tokens.c.created_at.desc(), tokens.c.id))
    ]


def add_bot_token(connection: Connection, player: int, name: str, now: int) -> NewBotToken:
    token = issue_token(connection, player, "bot", now, name)
    token_id = connection.execute(select(tokens.c.id).where(tokens.c.hash == hash_token(token))).scalar_one()
    return NewBotToken(id=token_id, name=name, created_at=now, token=token)


def remove_bot_token(connection: Connection, player: int, token_id: str) -> None:
    own = (tokens.c.player == player, tokens.c.kind == "bot", tokens.c.id == token_id)
    if not (token_id.isalnum() and connection.execute(delete(tokens).where(*own)).rowcount):
        raise no_such("token")
