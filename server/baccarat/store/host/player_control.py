"""What the host can see of players. Logins and stakes are not among it."""

from sqlalchemy import Connection, select

from baccarat.errors import no_such
from baccarat.game import name_search
from baccarat.protocol.api import Page
from baccarat.protocol.console import HostedPlayer
from baccarat.protocol.parts import MAX_AMOUNT
from baccarat.store.db import bulk, paging
from baccarat.store.db.schema import players, players_with_own_wallet, seats
from baccarat.store.money.ledger import Wallet, lock_wallets
from baccarat.store.people.house_players import IS_HOUSE, P_IS_HOUSE
from baccarat.store.people.players import person

_NAMES_AT_ONCE = 2000
_NEWEST = f"""(SELECT key, id, name FROM players p
              WHERE key < :before AND NOT deleted AND (:anywhere OR key IN (SELECT player FROM seats))
                AND NOT {P_IS_HOUSE}
              ORDER BY key DESC LIMIT :most) AS newest"""

_IS_HERE = players.c.key.in_(select(seats.c.player))
_PLAYERS = select(players_with_own_wallet, _IS_HERE.label("here")).where(~players.c.deleted, ~IS_HOUSE)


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
