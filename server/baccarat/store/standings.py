"""Who is ahead, by net result. Grants and fresh stacks are not results."""

from sqlalchemy import Connection, Result, select, text

from baccarat.protocol.api import MAX_STANDINGS, Standings
from baccarat.protocol.parts import Standing
from baccarat.store import meta
from baccarat.store.players import person
from baccarat.store.schema import players

_OF_SHOE = text(
    """SELECT p.id, p.name, totals.net, totals.rounds
       FROM (SELECT l.player, sum(l.to_player + l.to_stakes) AS net, count(*) AS rounds
             FROM rounds r CROSS JOIN ledger l
             WHERE r.shoe = (SELECT shoe FROM tables WHERE id = :table)
               AND l.kind = 'settlement' AND l.round = r.key
             GROUP BY l.player) AS totals
       CROSS JOIN players p WHERE p.key = totals.player AND NOT p.deleted AND NOT p.banned
       ORDER BY totals.net DESC, p.key LIMIT :most"""
)


def at_table(connection: Connection, table: str) -> Standings:
    return Standings(
        shoe=_listed(connection.execute(_OF_SHOE, {"table": table, "most": MAX_STANDINGS})),
        evening=of_evening(connection),
        since=meta.evening(connection),
    )


def of_evening(connection: Connection) -> list[Standing]:
    query = (
        select(players.c.id, players.c.name, players.c.evening_net, players.c.evening_rounds)
        .where(players.c.evening_rounds > 0, ~players.c.deleted, ~players.c.banned)
        .order_by(players.c.evening_net.desc(), players.c.key)
        .limit(MAX_STANDINGS)
    )
    return _listed(connection.execute(query))


def _listed(rows: Result[str, str, int, int]) -> list[Standing]:
    return [
        Standing(player=person(player_id, name), net=net, rounds=rounds)
        for player_id, name, net, rounds in rows
    ]
