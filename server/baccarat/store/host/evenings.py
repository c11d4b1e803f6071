"""An evening runs from equal stacks to a podium.

The tables' rows are locked before the players', which is the order that a dealer takes them in.
"""

from pydantic_core import from_json, to_json
from sqlalchemy import Connection, select

from baccarat.errors import Refused
from baccarat.protocol.api import MAX_STANDINGS
from baccarat.protocol.parts import Evening, HostAction, Standing
from baccarat.store.db import bulk, leases, meta
from baccarat.store.db.schema import players
from baccarat.store.host import host_log
from baccarat.store.money.ledger import Entries, lock_wallets
from baccarat.store.people.players import person
from baccarat.store.play import tables
from baccarat.store.queries import standings

PODIUM_PLACES = 3
MAX_ON_PODIUM = 300
# These many results are kept when an evening ends, so that a later ban moves the next players up.
MAX_FINAL_RESULTS = 1000

# A player's id, net result and rounds.
_Result = tuple[str, int, int]

_CHIPS_DOWN = """(
    SELECT b.player, CAST(sum(b.stake) AS bigint) AS stake FROM tables t CROSS JOIN rounds r CROSS JOIN bets b
    WHERE t.scope = '' AND r.id = t.round AND r.status IN ('open', 'closed') AND b.round = r.key
    GROUP BY b.player) AS down"""


def start(connection: Connection, stack: int, now: int) -> tuple[Evening, list[HostAction]]:
    """Bring everyone to `stack`. A bet in play stands as part of it, and counts in the new evening."""
    leases.cluster_lock(connection)
    tables.change_all(connection)
    wallets = lock_wallets(
        connection, (key for (key,) in bulk.fetch(connection, "key", "players WHERE NOT deleted"))
    )
    down = {row[0]: row[1] for row in bulk.fetch(connection, "player, stake", _CHIPS_DOWN)}
    entries = Entries("new_evening", now)
    for player, wallet in wallets.items():
        balance = stack - down.get(player, 0)
        if balance < 0:
            raise Refused(
                "chips_in_play",
                "Someone has more than a whole stack on a table. Try again when that round is over.",
                409,
            )
        if balance != wallet.balance:
            entries.issue(wallet, balance - wallet.balance)
    entries.post(connection)
    standings.clear(connection)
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
    leases.cluster_lock(connection)
    evening = meta.evening(connection)
    if ended == (evening.ended_at is not None):
        return evening, []
    tables.change_all(connection)
    final = _results(standings.of_evening(connection, MAX_FINAL_RESULTS, banned_too=True) if ended else [])
    meta.put(connection, "final_results", to_json(final).decode())
    podium = _podium(connection, final, {})
    evening = Evening(started_at=evening.started_at, ended_at=now if ended else None, podium=podium)
    meta.put_evening(connection, evening)
    return evening, [host_log.append(connection, "end_evening" if ended else "resume_evening", now)]


def apply_ban(connection: Connection, player_id: str, banned: bool) -> bool:
    """Take a player off the podium, or put them back, before their row is locked. True if it changed."""
    leases.cluster_lock(connection)
    evening = meta.evening(connection)
    if evening.ended_at is None:
        return False
    # Version 1.0.0 kept only the podium.
    final = meta.keep_first(connection, "final_results", to_json(_results(evening.podium)).decode())
    podium = _podium(connection, from_json(final), {player_id: banned})
    if podium == evening.podium:
        return False
    tables.change_all(connection)
    meta.put_evening(connection, evening.model_copy(update={"podium": podium}))
    return True


def _results(ranked: list[Standing]) -> list[_Result]:
    return [(one.player.id, one.net, one.rounds) for one in ranked]


def _podium(connection: Connection, final: list[_Result], bans: dict[str, bool]) -> list[Standing]:
    """The best who are not banned, and all who tie with them for a step. `bans` are not yet stored."""
    found = connection.execute(
        select(players.c.id, players.c.name, players.c.banned).where(
            players.c.id.in_([one[0] for one in final])
        )
    )
    names = {row.id: row.name for row in found if not bans.get(row.id, row.banned)}
    ranked = [
        Standing(player=person(player_id, names[player_id]), net=net, rounds=rounds)
        for player_id, net, rounds in final
        if player_id in names
    ]
    tied = [one for one in ranked[MAX_STANDINGS:MAX_ON_PODIUM] if one.net == ranked[PODIUM_PLACES - 1].net]
    return ranked[:MAX_STANDINGS] + tied
