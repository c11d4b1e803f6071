"""The evening's results, as they stand or as they were when it ended."""

from pydantic_core import from_json, to_json
from sqlalchemy import Connection, select

from baccarat.game.podium import Result, results_of, standings_of, with_ranks
from baccarat.protocol.api import RankedStanding
from baccarat.protocol.parts import Evening, Standing
from baccarat.store.db import bulk, meta
from baccarat.store.db.schema import players
from baccarat.store.people.house_players import P_IS_HOUSE
from baccarat.store.people.players import person
from baccarat.store.queries import standings

# This many results are kept when an evening ends, for each player's own rank and for a later ban.
MAX_FINAL_RESULTS = 10_000

_PEOPLE = f"players p WHERE NOT deleted AND NOT {P_IS_HOUSE}"
_CHIPS_DOWN = """(
    SELECT b.player, CAST(sum(b.stake) AS bigint) AS stake FROM tables t CROSS JOIN rounds r CROSS JOIN bets b
    WHERE t.scope = '' AND r.id = t.round AND r.status IN ('open', 'closed') AND b.round = r.key
    GROUP BY b.player) AS down"""


def people(connection: Connection) -> list[int]:
    return [key for (key,) in bulk.fetch(connection, "key", _PEOPLE)]


def chips_down(connection: Connection) -> dict[int, int]:
    """Return what each player has staked on rounds that are not yet settled."""
    return {row[0]: row[1] for row in bulk.fetch(connection, "player, stake", _CHIPS_DOWN)}


def results(connection: Connection, evening: Evening) -> list[Result]:
    """Banned players are included. This may write, since version 1.0.0 kept only the podium."""
    if evening.ended_at is None:
        return results_of(standings.of_evening(connection, MAX_FINAL_RESULTS, banned_too=True))
    stored = meta.keep_first(connection, "final_results", to_json(results_of(evening.podium)).decode())
    final: list[Result] = from_json(stored)
    return final


def save_final(connection: Connection, final: list[Result]) -> None:
    meta.put(connection, "final_results", to_json(final).decode())


def ranked(connection: Connection) -> dict[str, RankedStanding]:
    """Return the evening's standings by player id, best first. They are final once it has ended."""
    evening = meta.evening(connection)
    if evening.ended_at is None:
        listed = standings.of_evening(connection, MAX_FINAL_RESULTS)
    else:
        # Version 1.0.0 kept only the podium.
        final = meta.get(connection, "final_results")
        listed = with_names(connection, from_json(final), {}) if final else evening.podium
    return {one.player.id: one for one in with_ranks(listed)}


def with_names(connection: Connection, final: list[Result], bans: dict[str, bool]) -> list[Standing]:
    """`bans` has the changes to `banned` that this transaction has yet to store."""
    query = select(players.c.id, players.c.name, players.c.colour, players.c.banned)
    found = connection.execute(query.where(players.c.id.in_([one[0] for one in final])))
    return standings_of(
        final,
        {row.id: person(row.id, row.name, row.colour) for row in found if not bans.get(row.id, row.banned)},
    )
