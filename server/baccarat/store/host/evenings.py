"""An evening runs from cleared standings to a podium.

The tables' rows are locked before the players', which is the order that a dealer takes them in.
"""

from pydantic_core import from_json, to_json
from sqlalchemy import Connection, select

from baccarat.game import stacks
from baccarat.game.podium import Result, podium_of, results_of, standings_of, with_ranks
from baccarat.protocol.api import RankedStanding
from baccarat.protocol.parts import Evening, HostAction, Standing
from baccarat.store.db import bulk, leases, meta
from baccarat.store.db.schema import players
from baccarat.store.host import host_log, past_evenings
from baccarat.store.money.ledger import Entries, lock_wallets
from baccarat.store.people.house_players import P_IS_HOUSE
from baccarat.store.people.players import person
from baccarat.store.play import tables
from baccarat.store.queries import standings

# This many results are kept when an evening ends, for each player's own rank and for a later ban.
MAX_FINAL_RESULTS = 10_000

_PEOPLE = f"players p WHERE NOT deleted AND NOT {P_IS_HOUSE}"
_CHIPS_DOWN = """(
    SELECT b.player, CAST(sum(b.stake) AS bigint) AS stake FROM tables t CROSS JOIN rounds r CROSS JOIN bets b
    WHERE t.scope = '' AND r.id = t.round AND r.status IN ('open', 'closed') AND b.round = r.key
    GROUP BY b.player) AS down"""


def start(connection: Connection, stack: int | None, now: int) -> tuple[Evening, list[HostAction]]:
    """Bring everyone to `stack`, or with None move no chips. A bet in play counts in the new evening."""
    leases.cluster_lock(connection)
    tables.change_all(connection)
    wallets = lock_wallets(connection, (key for (key,) in bulk.fetch(connection, "key", _PEOPLE)))
    if stack is not None:
        down = {row[0]: row[1] for row in bulk.fetch(connection, "player, stake", _CHIPS_DOWN)}
        entries = Entries("new_evening", now)
        for player, wallet in wallets.items():
            if change := stacks.new_evening(wallet.balance, down.get(player, 0), stack):
                entries.issue(wallet, change)
        entries.post(connection)
    _keep_standings(connection, now)
    standings.clear(connection)
    evening = Evening(started_at=now)
    meta.put_evening(connection, evening)
    details = {"keep_balances": True} if stack is None else {"stack": stack}
    return evening, [host_log.append(connection, "new_evening", now, **details)]


def _keep_standings(connection: Connection, now: int) -> None:
    evening = meta.evening(connection)
    if evening.ended_at is None:
        results = results_of(standings.of_evening(connection, MAX_FINAL_RESULTS, banned_too=True))
    else:
        results = _final_results(connection, evening)
    if results:
        past_evenings.add(connection, evening.started_at, evening.ended_at or now, results)


def _final_results(connection: Connection, ended: Evening) -> list[Result]:
    # Version 1.0.0 kept only the podium.
    final = meta.keep_first(connection, "final_results", to_json(results_of(ended.podium)).decode())
    results: list[Result] = from_json(final)
    return results


def rename(connection: Connection, player_id: str, name: str) -> bool:
    """Change a name on the podium, or with an empty one take it off. Return whether it changed."""
    evening = meta.evening(connection)
    podium = [
        one.model_copy(update={"player": person(player_id, name, one.player.colour if name else None)})
        if one.player.id == player_id
        else one
        for one in evening.podium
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
    final = results_of(standings.of_evening(connection, MAX_FINAL_RESULTS, banned_too=True) if ended else [])
    meta.put(connection, "final_results", to_json(final).decode())
    podium = podium_of(_standings(connection, final, {}))
    evening = Evening(started_at=evening.started_at, ended_at=now if ended else None, podium=podium)
    meta.put_evening(connection, evening)
    return evening, [host_log.append(connection, "end_evening" if ended else "resume_evening", now)]


def apply_ban(connection: Connection, player_id: str, banned: bool) -> bool:
    """Ban or unban a player on the podium, before their row is locked. Return whether it changed."""
    leases.cluster_lock(connection)
    evening = meta.evening(connection)
    if evening.ended_at is None:
        return False
    podium = podium_of(_standings(connection, _final_results(connection, evening), {player_id: banned}))
    if podium == evening.podium:
        return False
    tables.change_all(connection)
    meta.put_evening(connection, evening.model_copy(update={"podium": podium}))
    return True


def ranked(connection: Connection) -> dict[str, RankedStanding]:
    """Return the evening's standings by player id, best first. They are final once it has ended."""
    evening = meta.evening(connection)
    if evening.ended_at is None:
        listed = standings.of_evening(connection, MAX_FINAL_RESULTS)
    else:
        # Version 1.0.0 kept only the podium.
        final = meta.get(connection, "final_results")
        listed = _standings(connection, from_json(final), {}) if final else evening.podium
    return {one.player.id: one for one in with_ranks(listed)}


def _standings(connection: Connection, final: list[Result], bans: dict[str, bool]) -> list[Standing]:
    """`bans` has the changes to `banned` that this transaction has yet to store."""
    query = select(players.c.id, players.c.name, players.c.colour, players.c.banned)
    found = connection.execute(query.where(players.c.id.in_([one[0] for one in final])))
    return standings_of(
        final,
        {row.id: person(row.id, row.name, row.colour) for row in found if not bans.get(row.id, row.banned)},
    )
