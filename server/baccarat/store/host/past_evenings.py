"""The standings of earlier evenings. Names and bans are looked up when they are read.

The host reads every evening, and a player those that they played in.
"""

from pydantic_core import from_json, to_json
from sqlalchemy import Connection, insert, select

from baccarat.errors import no_such
from baccarat.game.podium import Result
from baccarat.protocol.api import MAX_STANDINGS, Page, PastEvening, RankedStanding
from baccarat.store.db import paging
from baccarat.store.db.schema import past_evenings, players
from baccarat.store.people.players import person


def add(connection: Connection, started_at: int, ended_at: int, results: list[Result]) -> None:
    row = {"started_at": started_at, "ended_at": ended_at, "results": to_json(results).decode()}
    connection.execute(insert(past_evenings), row)


def page(
    connection: Connection, player_id: str | None, is_host: bool, before: int | None, limit: int
) -> Page[PastEvening]:
    def item(row: paging.AnyRow) -> PastEvening:
        ranked = _ranked(connection, row.results)
        own = _named(connection, [one for one in ranked if one[1][0] == player_id])
        return PastEvening(
            id=str(row.key),
            started_at=row.started_at,
            ended_at=row.ended_at,
            players=len(ranked),
            best=_named(connection, ranked[:MAX_STANDINGS]),
            you=own[0] if own else None,
        )

    return paging.page(connection, _open_to(player_id, is_host), past_evenings.c.key, before, limit, item)


def standings(
    connection: Connection, evening: int, player_id: str | None, is_host: bool
) -> list[RankedStanding]:
    row = connection.execute(_open_to(player_id, is_host).where(past_evenings.c.key == evening)).first()
    if row is None:
        raise no_such("evening")
    return _named(connection, _ranked(connection, row.results))


def _open_to(player_id: str | None, is_host: bool) -> paging.AnySelect:
    query = select(past_evenings)
    return query if is_host else query.where(past_evenings.c.results.contains(f'"{player_id}"'))


def _ranked(connection: Connection, stored: str) -> list[tuple[int, Result]]:
    banned = set(connection.scalars(select(players.c.id).where(players.c.banned)))
    results = [result for result in from_json(stored) if result[0] not in banned]
    ranks: dict[int, int] = {}
    return [(ranks.setdefault(result[1], place), result) for place, result in enumerate(results, 1)]


def _named(connection: Connection, ranked: list[tuple[int, Result]]) -> list[RankedStanding]:
    query = select(players.c.id, players.c.name, players.c.colour)
    found = connection.execute(query.where(players.c.id.in_([result[0] for _, result in ranked])))
    people = {row.id: person(*row) for row in found}
    return [
        RankedStanding(rank=rank, player=people[player], net=net, rounds=rounds)
        for rank, (player, net, rounds) in ranked
    ]
