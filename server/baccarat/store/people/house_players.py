"""House players' rows, and which tables have them. They have no token, so nobody can sign in as one."""

from collections.abc import Sequence

from sqlalchemy import Connection, insert, select, update

from baccarat.game.house_players import ID_PREFIX, name_of
from baccarat.store.db.schema import OWN_SCOPE, players, tables
from baccarat.store.money.ledger import open_wallets

IS_HOUSE = players.c.id.startswith(ID_PREFIX)
# This is the same test in plain SQL, for a row of `players` that is named `p`.
P_IS_HOUSE = f"substr(p.id, 1, {len(ID_PREFIX)}) = '{ID_PREFIX}'"


def keys_of(connection: Connection, ids: Sequence[str], now: int) -> list[int]:
    """Make those that are new. The caller holds the lock of their table or tournament."""
    found = select(players.c.id, players.c.key).where(players.c.id.in_(ids))
    keys = {row.id: row.key for row in connection.execute(found)}
    for player_id in ids:
        if player_id not in keys:
            row = {"id": player_id, "name": name_of(player_id), "created_at": now}
            keys[player_id] = connection.execute(insert(players).returning(players.c.key), row).scalar_one()
            open_wallets(connection, [keys[player_id]], OWN_SCOPE, 0, now)
    return [keys[player_id] for player_id in ids]


def set_until(connection: Connection, table: str, until: int | None) -> None:
    connection.execute(update(tables).where(tables.c.id == table).values(house_until=until))


def move_until(connection: Connection, table: str, before: int | None, after: int | None) -> bool:
    """Make a dealer's change, unless a player or the host has made another since `before` was read."""
    same = update(tables).where(tables.c.id == table, tables.c.house_until == before)
    return bool(connection.execute(same.values(house_until=after)).rowcount)


def send_all_away(connection: Connection) -> None:
    """Those in a tournament play it out."""
    connection.execute(update(tables).where(tables.c.scope == OWN_SCOPE).values(house_until=None))
