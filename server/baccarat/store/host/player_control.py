"""What the host can see of players, and do to them. Logins and stakes are not among it."""

from typing import NamedTuple

from sqlalchemy import Connection, select, update

from baccarat.errors import no_such
from baccarat.game import name_search, stacks
from baccarat.protocol.api import Page
from baccarat.protocol.console import HostedPlayer, PlayerEdit
from baccarat.protocol.parts import MAX_AMOUNT, HostAction
from baccarat.store.db import bulk, paging
from baccarat.store.db.schema import players, players_with_own_wallet, seats
from baccarat.store.host import evenings, host_log
from baccarat.store.host.host_log import Action
from baccarat.store.money.ledger import Entries, Wallet, lock_wallets
from baccarat.store.people.players import person

_NAMES_AT_ONCE = 2000
_NEWEST = """(SELECT key, id, name FROM players
              WHERE key < :before AND NOT deleted AND (:anywhere OR key IN (SELECT player FROM seats))
              ORDER BY key DESC LIMIT :most) AS newest"""

_IS_HERE = players.c.key.in_(select(seats.c.player))
_PLAYERS = select(players_with_own_wallet, _IS_HERE.label("here")).where(~players.c.deleted)


class Changed(NamedTuple):
    """`player` is as the host has left them, and `logged` has the new lines of the log."""

    player: HostedPlayer
    wallet: Wallet
    logged: list[HostAction]
    podium_changed: bool = False


def page(
    connection: Connection, search: str, only_here: bool, before: int | None, limit: int
) -> Page[HostedPlayer]:
    """The newest players come first. `search` is part of a name, a tag, or both."""
    query = _PLAYERS.where(_IS_HERE) if only_here else _PLAYERS
    if search:
        found = _search(connection, search, only_here, MAX_AMOUNT if before is None else before, limit + 1)
        query = query.where(players.c.key.in_(found))
    return paging.page(connection, query, players.c.key, before, limit, _hosted)


def edit(connection: Connection, player_id: str, order: PlayerEdit, now: int) -> Changed:
    """A ban leaves bets that are already placed to be settled like any other."""
    podium_changed = order.banned is not None and evenings.apply_ban(connection, player_id, order.banned)
    wallet = _lock(connection, player_id)
    before = _load(connection, wallet.player)
    logged = []

    def change(action: Action, **columns: object) -> None:
        connection.execute(update(players).where(players.c.key == wallet.player).values(**columns))
        logged.append(host_log.append(connection, action, now, None, wallet.player))

    if order.muted not in (None, before.muted):
        change("mute" if order.muted else "unmute", muted=order.muted)
    if order.banned not in (None, before.banned):
        change("ban" if order.banned else "unban", banned=order.banned)
    return Changed(_load(connection, wallet.player), wallet, logged, podium_changed)


def grant(connection: Connection, player_id: str, amount: int, now: int) -> Changed:
    wallet = _lock(connection, player_id)
    stacks.check_grant(wallet.balance, amount)
    entries = Entries("grant", now)
    entries.issue(wallet, amount)
    entries.post(connection)
    line = host_log.append(connection, "grant", now, None, wallet.player, amount=amount)
    return Changed(_load(connection, wallet.player), wallet, [line])


def _search(connection: Connection, search: str, only_here: bool, before: int, most: int) -> list[int]:
    """Python matches the names, since SQLite folds only ASCII, and PostgreSQL only what its locale says."""
    matches = name_search.matcher(search)
    found: list[int] = []
    while len(found) < most and (
        rows := bulk.fetch(
            connection, "key, id, name", _NEWEST, before=before, anywhere=not only_here, most=_NAMES_AT_ONCE
        )
    ):
        found += [key for key, player_id, name in rows if matches(player_id, name)]
        before = min(row[0] for row in rows)
    return sorted(found, reverse=True)[:most]


def _lock(connection: Connection, player_id: str) -> Wallet:
    query = select(players.c.key).where(players.c.id == player_id, ~players.c.deleted)
    key = connection.scalar(query.with_for_update(key_share=True)) if player_id.isalnum() else None
    if key is None:
        raise no_such("player")
    return lock_wallets(connection, [key])[key]


def _load(connection: Connection, player: int) -> HostedPlayer:
    return _hosted(connection.execute(_PLAYERS.where(players.c.key == player)).one())


def _hosted(row: paging.AnyRow) -> HostedPlayer:
    return HostedPlayer(
        **dict(person(row.id, row.name)),
        balance=row.balance,
        evening_net=row.evening_net,
        created_at=row.created_at,
        here=row.here,
        muted=row.muted,
        banned=row.banned,
    )
