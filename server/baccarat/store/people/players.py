"""Players, and the tokens that they are known by."""

import hashlib
import secrets
from collections.abc import Sequence
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from baccarat.game import stacks
from baccarat.game.house_players import is_house
from baccarat.protocol.api import Me
from baccarat.protocol.parts import Person, Role
from baccarat.store.db import bulk, meta
from baccarat.store.db.schema import (
    OWN_SCOPE,
    bets,
    ledger,
    players,
    players_with_own_wallet,
    rounds,
    tables,
    tokens,
)
from baccarat.store.money.ledger import Entries, Wallet, lock_wallets, open_wallets

_CLOCKS_MAY_DIFFER_MS = 60_000

# Only `browser` and `bot` tokens sign a player in. A link is exchanged for a player's or a role's token.
TokenKind = Literal["browser", "bot", "device_link", "host_link", "moderator_link", "dealer_link"] | Role


class Player(NamedTuple):
    key: int
    id: str
    name: str
    created_at: int
    banned: bool
    muted: bool
    colour: int | None = None

    @property
    def person(self) -> Person:
        return person(self.id, self.name, self.colour)


class Holder(NamedTuple):
    """`kind` is None for an unknown token, and `player` for any that signs nobody in."""

    kind: TokenKind | None
    player: Player | None
    # A dealer's or a stream's token is good for this table only. A stream's may name a tournament's room.
    table: str | None = None


NOBODY = Holder(None, None)


def person(player_id: str, name: str, colour: int | None = None) -> Person:
    bot = is_house(player_id) or None
    return Person(id=player_id, name=name, tag=player_id[:4].upper(), colour=colour, bot=bot)


def hash_token(token: str) -> str:
    # A token is 256 random bits, so a fast hash is enough.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def create_guest(connection: Connection, name: str, balance: int, now: int) -> tuple[Me, str]:
    """Make a player with a first stack, and return them with their token."""
    values = {"id": secrets.token_hex(10), "name": name, "created_at": now}
    key = connection.execute(insert(players).returning(players.c.key), values).scalar_one()
    open_wallets(connection, [key], OWN_SCOPE, balance, now)
    return me(connection, key), issue_token(connection, key, "browser", now)


def issue_token(
    connection: Connection,
    player: int | None,
    kind: TokenKind,
    now: int,
    label: str = "",
    expires_at: int | None = None,
    table: str | None = None,
) -> str:
    token = secrets.token_hex(32)
    connection.execute(
        insert(tokens),
        {
            "hash": hash_token(token),
            "id": secrets.token_hex(10),
            "player": player,
            "kind": kind,
            "label": label,
            "created_at": now,
            "expires_at": expires_at,
            "table_id": table,
        },
    )
    return token


def in_date(now: int) -> ColumnElement[bool]:
    """Match links that have not expired. One made well after `now` is from before the clock was set back."""
    return (tokens.c.expires_at > now) & (tokens.c.created_at <= now + _CLOCKS_MAY_DIFFER_MS)


def is_issued(connection: Connection, token_hash: str) -> bool:
    return connection.scalar(select(tokens.c.id).where(tokens.c.hash == token_hash)) is not None


def revoke_token(connection: Connection, token_hash: str) -> int | None:
    """Return the player whose token it was, if any."""
    ended = delete(tokens).where(tokens.c.hash == token_hash).returning(tokens.c.player)
    player: int | None = connection.scalar(ended)
    return player


def holders(connection: Connection, token_hashes: Sequence[str]) -> list[Holder]:
    rows = bulk.fetch(
        connection,
        "t.hash, t.kind, t.table_id, p.key, p.id, p.name, p.created_at, p.banned, p.muted, p.colour",
        """{given} CROSS JOIN tokens t
           LEFT JOIN players p ON p.key = t.player AND t.kind IN ('browser', 'bot')
           WHERE t.hash = given.hash""",
        "hash:text",
        [(token_hash,) for token_hash in token_hashes],
    )
    found = {
        token_hash: Holder(
            kind, Player(key, player_id, name, at, bool(banned), bool(muted), colour) if key else None, table
        )
        for token_hash, kind, table, key, player_id, name, at, banned, muted, colour in rows
    }
    return [found.get(token_hash, NOBODY) for token_hash in token_hashes]


def identify(connection: Connection, token_hashes: Sequence[str]) -> list[Player | None]:
    return [holder.player for holder in holders(connection, token_hashes)]


def me(connection: Connection, player: int) -> Me:
    row = connection.execute(select(players_with_own_wallet).where(players.c.key == player)).one()
    return Me(
        **dict(person(row.id, row.name, row.colour)),
        balance=row.balance,
        balance_version=row.balance_version,
        net=row.net,
        login=row.login,
        banned=row.banned,
    )


def change(connection: Connection, player: int, **columns: object) -> None:
    """A deleted account stays as it is."""
    connection.execute(update(players).where(players.c.key == player, ~players.c.deleted).values(**columns))


def lock(connection: Connection, player: int) -> None:
    connection.execute(select(players.c.key).where(players.c.key == player).with_for_update(key_share=True))


def silenced(connection: Connection, player: int) -> Literal["banned", "muted"] | None:
    """Say why a player may not speak, if they may not."""
    row = connection.execute(select(players.c.banned, players.c.muted).where(players.c.key == player)).one()
    return "banned" if row.banned else "muted" if row.muted else None


def give_fresh_stack(
    connection: Connection, player: int, min_bet: int, stack: int, now: int, most: int | None = None
) -> Wallet:
    """`most` is how many fresh stacks one evening allows a player."""
    wallet = lock_wallets(connection, [player])[player]
    chips_down = (
        select(bets.c.stake)
        .select_from(tables.join(rounds, rounds.c.id == tables.c.round).join(bets))
        .where(rounds.c.status.in_(("open", "closed")), bets.c.player == player, bets.c.stake > 0)
        .where(tables.c.scope == OWN_SCOPE)
    )
    has_bets = connection.execute(chips_down).first() is not None
    amount = stacks.fresh_stack(wallet.balance, min_bet, stack, has_bets)
    if most is not None:
        issued = (ledger.c.round.is_(None), ledger.c.player == player, ledger.c.scope == OWN_SCOPE)
        tonight = (ledger.c.kind == "fresh_stack", ledger.c.key > meta.evening_after(connection))
        stacks.check_fresh_stacks(
            connection.scalars(select(func.count()).where(*issued, *tonight)).one(), most
        )
    entries = Entries("fresh_stack", now)
    entries.issue(wallet, amount)
    entries.post(connection)
    return wallet
