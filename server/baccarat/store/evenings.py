"""An evening runs from equal stacks to a podium.

The tables' rows are locked before the players', which is the order that a dealer takes them in.
"""

from sqlalchemy import Connection, or_, update

from baccarat.errors import Refused
from baccarat.protocol.parts import Evening, HostAction
from baccarat.store import bulk, host_log, leases, meta, standings, tables
from baccarat.store.ledger import Entries, lock_purses
from baccarat.store.players import person
from baccarat.store.schema import players

_CHIPS_DOWN = """(
    SELECT b.player, CAST(sum(b.stake) AS bigint) AS stake FROM tables t CROSS JOIN rounds r CROSS JOIN bets b
    WHERE r.id = t.round AND r.status IN ('open', 'closed') AND b.round = r.key GROUP BY b.player) AS down"""


def start(connection: Connection, stack: int, now: int) -> tuple[Evening, list[HostAction]]:
    """Bring everyone to `stack`. A bet in play stands as part of it, and counts in the new evening."""
    leases.take_turn(connection)
    tables.change_all(connection)
    purses = lock_purses(
        connection, (key for (key,) in bulk.fetch(connection, "key", "players WHERE NOT deleted"))
    )
    down = {row[0]: row[1] for row in bulk.fetch(connection, "player, stake", _CHIPS_DOWN)}
    entries = Entries("new_evening", now)
    for player, purse in purses.items():
        balance = stack - down.get(player, 0)
        if balance < 0:
            raise Refused(
                "chips_in_play",
                "Someone has more than a whole stack on a table. Try again when that round is over.",
                409,
            )
        if balance != purse.balance:
            entries.issue(purse, balance - purse.balance)
    entries.post(connection)
    played = or_(players.c.evening_rounds != 0, players.c.evening_net != 0)
    connection.execute(update(players).where(played).values(evening_net=0, evening_rounds=0))
    evening = Evening(started_at=now)
    meta.put_evening(connection, evening)
    return evening, [host_log.append(connection, "new_evening", now, stack=stack)]


def forget(connection: Connection, player_id: str) -> bool:
    """Take a player's name off the podium. False if it was not there."""
    evening = meta.evening(connection)
    nameless = {"player": person(player_id, "")}
    podium = [
        one.model_copy(update=nameless) if one.player.id == player_id else one for one in evening.podium
    ]
    if podium == evening.podium:
        return False
    tables.change_all(connection)
    meta.put_evening(connection, evening.model_copy(update={"podium": podium}))
    return True


def set_ended(connection: Connection, ended: bool, now: int) -> tuple[Evening, list[HostAction]]:
    """Fix the podium as the standings are now, or take it down again. Tables deal on either way."""
    leases.take_turn(connection)
    evening = meta.evening(connection)
    if ended == (evening.ended_at is not None):
        return evening, []
    tables.change_all(connection)
    podium = standings.of_evening(connection) if ended else []
    evening = Evening(started_at=evening.started_at, ended_at=now if ended else None, podium=podium)
    meta.put_evening(connection, evening)
    return evening, [host_log.append(connection, "end_evening" if ended else "resume_evening", now)]
