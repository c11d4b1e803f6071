"""What the host can see of players, and do to them. Logins and stakes are not among it."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select, update

from baccarat.errors import no_such
from baccarat.game import name_search
from baccarat.protocol.api import Page
from baccarat.protocol.console import HostedPlayer, PlayerEdit
from baccarat.protocol.parts import MAX_AMOUNT, HostAction, Role
from baccarat.store.db import bulk, leases, paging
from baccarat.store.db.schema import players, players_with_own_wallet, seats
from baccarat.store.host import evenings, host_log
from baccarat.store.host.host_log import Action
from baccarat.store.money.ledger import Wallet, lock_wallets
from baccarat.store.people import accounts, chat
from baccarat.store.people.house_players import IS_HOUSE, P_IS_HOUSE
from baccarat.store.people.players import person
from baccarat.store.play import tables

_NAMES_AT_ONCE = 2000
_NEWEST = f"""(SELECT key, id, name FROM players p
              WHERE key < :before AND NOT deleted AND (:anywhere OR key IN (SELECT player FROM seats))
                AND NOT {P_IS_HOUSE}
              ORDER BY key DESC LIMIT :most) AS newest"""

_IS_HERE = players.c.key.in_(select(seats.c.player))
_PLAYERS = select(players_with_own_wallet, _IS_HERE.label("here")).where(~players.c.deleted, ~IS_HOUSE)


class Changed(NamedTuple):
    """`player` is as the host has left them, and `logged` has the new lines of the log."""

    player: HostedPlayer
    wallet: Wallet
    logged: list[HostAction]
    # Every table needs a new snapshot after a change to a name or to the podium.
    redraw: bool = False
    deleted_lines: Sequence[chat.Deleted] = ()


def page(
    connection: Connection, search: str, only_here: bool, before: int | None, limit: int
) -> Page[HostedPlayer]:
    """The newest players come first. `search` is part of a name, a tag, or both."""
    query = _PLAYERS.where(_IS_HERE) if only_here else _PLAYERS
    if search:
        found = _search(connection, search, only_here, MAX_AMOUNT if before is None else before, limit + 1)
        query = query.where(players.c.key.in_(found))
    return paging.page(connection, query, players.c.key, before, limit, _hosted)


def find(connection: Connection, player_id: str) -> HostedPlayer:
    return load(connection, key_of(connection, player_id))


def edit(connection: Connection, player_id: str, order: PlayerEdit, now: int, by: Role = "host") -> Changed:
    """A ban leaves bets that are already placed to be settled like any other."""
    # The tables are locked before the player, which is the order that a dealer locks them in.
    leases.cluster_lock(connection)
    key = key_of(connection, player_id)
    redraw = order.banned is not None and evenings.apply_ban(connection, player_id, order.banned)
    deleted_lines = chat.forget(connection, key) if order.banned else []
    before = load(connection, key)
    renamed = order.name not in (None, before.name)
    if renamed and order.name:
        # Any table may show the name, in its chat, its crowd or its standings.
        tables.change_all(connection)
        evenings.rename(connection, player_id, order.name)
    wallet = lock(connection, player_id)
    logged = []

    def change(action: Action, **columns: object) -> None:
        connection.execute(update(players).where(players.c.key == key).values(**columns))
        logged.append(host_log.append(connection, action, now, None, key, by=by))

    # The name changes first, so that no line of this edit is announced with the old one.
    if renamed:
        change("rename", name=order.name)
    if order.muted not in (None, before.muted):
        change("mute" if order.muted else "unmute", muted=order.muted)
    if order.banned not in (None, before.banned):
        change("ban" if order.banned else "unban", banned=order.banned)
    return Changed(load(connection, key), wallet, logged, redraw or renamed, deleted_lines)


def make_recovery_link(connection: Connection, player_id: str, now: int) -> tuple[str, int, HostAction]:
    """Return the link's token, the time at which it ends, and the line of the log."""
    key = lock(connection, player_id).player
    token, expires_at = accounts.new_recovery_link(connection, key, now)
    return token, expires_at, host_log.append(connection, "recovery_link", now, None, key)


def erase(connection: Connection, player_id: str, now: int) -> tuple[int, accounts.Erased, HostAction]:
    leases.cluster_lock(connection)
    key = key_of(connection, player_id)
    return key, accounts.erase(connection, key), host_log.append(connection, "delete_player", now, None, key)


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


def key_of(connection: Connection, player_id: str, *, locked: bool = False) -> int:
    query = select(players.c.key).where(players.c.id == player_id, ~players.c.deleted, ~IS_HOUSE)
    query = query.with_for_update(key_share=True) if locked else query
    key: int | None = connection.scalar(query) if player_id.isalnum() else None
    if key is None:
        raise no_such("player")
    return key


def lock(connection: Connection, player_id: str) -> Wallet:
    key = key_of(connection, player_id, locked=True)
    return lock_wallets(connection, [key])[key]


def load(connection: Connection, player: int) -> HostedPlayer:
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
