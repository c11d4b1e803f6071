"""Who is at each table, on whichever node."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pydantic_core import from_json
from sqlalchemy import Connection

from baccarat.game.facts import Company
from baccarat.game.house_players import STAYING, ids_at, name_of
from baccarat.game.seating import SeatRow
from baccarat.protocol.socket import MAX_PLAYERS_LISTED, Crowd, Seat, SpotCrowd
from baccarat.rules.bets import Spot
from baccarat.store.db import bulk
from baccarat.store.people.players import person


class Presence(NamedTuple):
    """A presence holds what has changed at one table on one node."""

    node: str
    table: str
    watchers: int
    seats: list[SeatRow]
    left: list[int]


_COMPANY = """
       SELECT (SELECT coalesce(sum(watchers), 0) FROM audiences WHERE table_id = :table),
              count(*), coalesce(sum(seated), 0),
              coalesce(sum(seated * deal), 0), coalesce(sum(seated * shoe), 0)
       FROM (SELECT max(s.seated) AS seated,
                    max(CASE WHEN s.asked_deal = t.round THEN 1 ELSE 0 END) AS deal,
                    max(CASE WHEN s.asked_new_shoe = t.shoe THEN 1 ELSE 0 END) AS shoe
             FROM tables t CROSS JOIN seats s WHERE t.id = :table AND s.table_id = :table
             GROUP BY s.player) AS people"""


def save(connection: Connection, changes: Sequence[Presence]) -> list[None]:
    node = changes[0].node
    # A node that was removed when its lease ran out writes all of its seats again when it rejoins.
    if bulk.execute(connection, "SELECT id FROM nodes WHERE id = :node", lock="FOR KEY SHARE", node=node):
        bulk.run(
            connection,
            """INSERT INTO audiences (table_id, watchers, node) SELECT given.*, :node FROM {given} WHERE true
               ON CONFLICT (table_id, node) DO UPDATE SET watchers = excluded.watchers""",
            "table_id:text, watchers",
            [(change.table, change.watchers) for change in changes],
            node=node,
        )
        bulk.run(
            connection,
            "DELETE FROM seats WHERE (table_id, player, node) IN (SELECT given.*, :node FROM {given})",
            "table_id:text, player",
            [(change.table, player) for change in changes for player in change.left],
            node=node,
        )
        bulk.run(
            connection,
            """INSERT INTO seats (table_id, player, seated, asked_deal, asked_new_shoe, node)
               SELECT given.*, :node FROM {given} WHERE true
               ON CONFLICT (table_id, player, node) DO UPDATE SET seated = excluded.seated,
                   asked_deal = excluded.asked_deal, asked_new_shoe = excluded.asked_new_shoe""",
            "table_id:text, player, seated, asked_deal:text, asked_new_shoe:text",
            [(change.table, *seat) for change in changes for seat in change.seats],
            node=node,
        )
    return [None] * len(changes)


def company(connection: Connection, table: str) -> Company:
    return Company(*map(int, bulk.execute(connection, _COMPANY, table=table)[0]))


def is_at(connection: Connection, table: str, player: int) -> bool:
    source = "seats WHERE table_id = :table AND player = :player"
    return bool(bulk.fetch(connection, "player", source, table=table, player=player))


def crowd(connection: Connection, table: str, round_id: str | None) -> Crowd:
    """Describe a table's people and their stakes on a round, in a size that does not grow with them.

    An idle player is counted as watching, and so is not listed.
    """
    in_round = "b.round = (SELECT key FROM rounds WHERE id = :round)"
    staked: Counter[Spot] = Counter()
    backers: Counter[Spot] = Counter()
    alike = f"(SELECT stakes, count(*) AS players FROM bets b WHERE {in_round} GROUP BY stakes) AS alike"
    for stakes, players in bulk.fetch(connection, "stakes, players", alike, round=round_id):
        for spot, stake in from_json(stakes).items():
            staked[spot] += stake * players
            backers[spot] += players
    listed = bulk.fetch(
        connection,
        "p.key, p.id, p.name, listed.stake, listed.stakes, p.colour",
        f"""(SELECT * FROM (SELECT player, stake, stakes FROM bets b WHERE {in_round} AND stake > 0
                            ORDER BY stake DESC, player LIMIT :most) AS bettors
             UNION ALL
             SELECT * FROM (SELECT DISTINCT player, 0 AS stake, '{{}}' AS stakes FROM seats
                            WHERE table_id = :table AND seated = 1
                            ORDER BY player LIMIT :most) AS present) AS listed
            CROSS JOIN players p WHERE p.key = listed.player""",
        table=table,
        round=round_id,
        most=MAX_PLAYERS_LISTED,
    )
    seats: dict[int, Seat] = {}
    for key, player_id, name, _, stakes, colour in sorted(listed, key=lambda row: (-row[3], row[0])):
        if key not in seats and len(seats) < MAX_PLAYERS_LISTED:
            seats[key] = Seat(**vars(person(player_id, name, colour)), stakes=from_json(stakes))
    people = company(connection, table)
    [[until]] = bulk.execute(connection, "SELECT house_until FROM tables WHERE id = :table", table=table)
    house = ids_at(table) if until == STAYING and people.signed_in else []
    bettors = {seat.id for seat in seats.values()}
    waiting = [Seat(**vars(person(one, name_of(one))), stakes={}) for one in house if one not in bettors]
    return Crowd(
        round=round_id,
        seated=people.seated,
        watching=people.watching + people.signed_in - people.seated,
        players=[*seats.values(), *waiting][:MAX_PLAYERS_LISTED],
        house_players=bool(house) or None,
        spots={spot: SpotCrowd(stake=stake, players=backers[spot]) for spot, stake in staked.items()},
        asked_deal=people.asked_deal,
        asked_new_shoe=people.asked_new_shoe,
    )
