"""Who is ahead, by the net result of their own wallet. Grants and fresh stacks are not results."""

from sqlalchemy import Connection, Result, func, or_, select, text, update

from baccarat.protocol.api import MAX_STANDINGS, Standings
from baccarat.protocol.parts import Standing
from baccarat.store.db import meta
from baccarat.store.db.schema import OWN_SCOPE, ledger, players, players_with_own_wallet, wallets
from baccarat.store.people.house_players import IS_HOUSE, P_IS_HOUSE
from baccarat.store.people.players import person

_OF_SHOE = text(
    f"""SELECT p.id, p.name, p.colour, totals.net, totals.rounds
       FROM (SELECT l.player, sum(l.to_player + l.to_stakes) AS net, count(*) AS rounds
             FROM rounds r CROSS JOIN ledger l
             WHERE r.shoe = (SELECT shoe FROM tables WHERE id = :table)
               AND l.kind = 'settlement' AND l.round = r.key AND l.key > :after AND l.scope = ''
             GROUP BY l.player) AS totals
       CROSS JOIN players p WHERE p.key = totals.player AND NOT p.deleted AND NOT p.banned
         AND NOT {P_IS_HOUSE}
       ORDER BY totals.net DESC, p.key LIMIT :most"""
)


def at_table(connection: Connection, table: str) -> Standings:
    """Once the evening has ended, its standings are those of the podium."""
    evening = meta.evening(connection)
    after = meta.evening_after(connection)
    return Standings(
        shoe=_listed(connection.execute(_OF_SHOE, {"table": table, "after": after, "most": MAX_STANDINGS})),
        evening=of_evening(connection) if evening.ended_at is None else evening.podium[:MAX_STANDINGS],
        since=evening,
    )


def of_evening(
    connection: Connection, most: int = MAX_STANDINGS, *, banned_too: bool = False
) -> list[Standing]:
    query = (
        select(
            players.c.id, players.c.name, players.c.colour, wallets.c.evening_net, wallets.c.evening_rounds
        )
        .select_from(players_with_own_wallet)
        .where(wallets.c.evening_rounds > 0, ~players.c.deleted, ~IS_HOUSE)
        .order_by(wallets.c.evening_net.desc(), players.c.key)
        .limit(most)
    )
    return _listed(connection.execute(query if banned_too else query.where(~players.c.banned)))


def clear(connection: Connection) -> None:
    """Start the evening's standings again, and those of every shoe. No dealer may move meanwhile."""
    played = or_(wallets.c.evening_rounds != 0, wallets.c.evening_net != 0)
    own = update(wallets).where(wallets.c.scope == OWN_SCOPE, played)
    connection.execute(own.values(evening_net=0, evening_rounds=0))
    meta.put(connection, meta.EVENING_AFTER, str(connection.scalar(select(func.max(ledger.c.key))) or 0))


def _listed(rows: Result[str, str, int | None, int, int]) -> list[Standing]:
    return [
        Standing(player=person(player_id, name, colour), net=net, rounds=rounds)
        for player_id, name, colour, net, rounds in rows
    ]
