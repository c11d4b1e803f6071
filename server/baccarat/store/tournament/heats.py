"""One table's places, turns and forfeits, as its dealer and its room read and write them."""

from collections.abc import Iterable
from typing import Any

from pydantic_core import from_json
from sqlalchemy import Connection, select, update

from baccarat.game.bets import Entry
from baccarat.game.state import TableState
from baccarat.game.tournament.heat import Heat
from baccarat.game.tournament.places import Place, after_hand, forfeiting
from baccarat.game.tournament.viewing import Bettor, HeatView
from baccarat.protocol.parts import Person
from baccarat.protocol.socket import Crowd
from baccarat.store.db import bulk
from baccarat.store.db.schema import heats, rounds
from baccarat.store.money.ledger import Entries, lock_wallets
from baccarat.store.people.house_players import P_IS_HOUSE
from baccarat.store.people.players import person
from baccarat.store.play import seats

PLACE = "l.player, l.seat, l.chips, l.lasted, l.playoff, l.playing, l.missed_cut"
PERSON = "p.id, p.name, p.colour"

_SEATED = "SELECT 1 FROM seats s WHERE s.table_id = l.table_id AND s.player = l.player"
# This counts a player's secret bets in the settled hands other than `:round`.
_SECRETS_SPENT = """CASE WHEN h.secret_bets = 0 THEN 0 ELSE (
    SELECT count(*) FROM rounds q CROSS JOIN bets e
    WHERE q.table_id = h.table_id AND q.status = 'settled' AND q.id <> :round
      AND e.round = q.key AND e.player = l.player AND e.secret) END"""


def places_at(connection: Connection, table: str) -> list[Place]:
    return [
        Place(*row)
        for row in bulk.fetch(connection, PLACE, "places l WHERE l.table_id = :table", table=table)
    ]


def person_of(connection: Connection, player: int) -> Person:
    return person(*bulk.fetch(connection, PERSON, "players p WHERE p.key = :player", player=player)[0])


def count_ready(connection: Connection, table: str, round_id: str, only: int | None) -> tuple[int, int, int]:
    """Count the people who are playing, those of them who are connected, and those who asked to deal."""
    playing, present, asked = bulk.execute(
        connection,
        f"""SELECT count(*), count(CASE WHEN EXISTS ({_SEATED}) THEN 1 END),
                   count(CASE WHEN EXISTS ({_SEATED} AND s.asked_deal = :round) THEN 1 END)
            FROM places l CROSS JOIN players p
            WHERE l.table_id = :table AND l.playing AND :only IN (0, l.player)
              AND p.key = l.player AND NOT {P_IS_HOUSE}""",
        table=table,
        round=round_id,
        only=only or 0,
    )[0]
    return playing, present, asked


def save_turn(connection: Connection, table: str, round_id: str, heat: Heat) -> None:
    """Say whose turn it is. The round's lock waits for bets of the turn before, and holds back later ones."""
    _lock_round(connection, round_id)
    connection.execute(
        update(heats).where(heats.c.table_id == table).values(hand=heat.hand, turn=heat.on_turn)
    )


def settle(connection: Connection, table: str, round_id: str, heat: Heat, min_bet: int, now: int) -> bool:
    """Take a paid round's forfeits, and save the places that follow. Return whether the heat is over."""
    key, scope = bulk.execute(
        connection,
        "SELECT r.key, t.scope FROM rounds r CROSS JOIN tables t WHERE r.id = :round AND t.id = r.table_id",
        round=round_id,
    )[0]
    before = places_at(connection, table)
    wallets = lock_wallets(connection, (place.player for place in before if place.playing), scope)
    staked = bulk.fetch(connection, "player", "bets WHERE round = :round AND stake > 0", round=key)
    entries = Entries("forfeit", now)
    for player in forfeiting(before, (row[0] for row in staked)):
        entries.forfeit(wallets[player], key, min_bet)
    entries.post(connection)
    barred = bulk.fetch(
        connection,
        "l.player",
        """places l CROSS JOIN players p
           WHERE l.table_id = :table AND p.key = l.player AND (p.banned OR p.deleted)""",
        table=table,
    )
    chips = {player: wallet.balance for player, wallet in wallets.items()}
    after, over = after_hand(before, chips, heat, min_bet, {row[0] for row in barred})
    # Each row names its table, or SQLite would go through all the rows again for each of the table's places.
    bulk.run(
        connection,
        """UPDATE places SET chips = given.chips, lasted = given.lasted, playoff = given.playoff,
               playing = given.playing = 1, missed_cut = given.missed_cut = 1
           FROM {given} WHERE places.table_id = given.table_id AND places.player = given.player""",
        "table_id:text, player, seat, chips, lasted, playoff, playing, missed_cut",
        [(table, *map(int, new)) for old, new in zip(before, after, strict=True) if new != old],
    )
    return over


def lock_for_settling(connection: Connection, table: str, scope: str, round_id: str) -> None:
    """Lock the round, and then the wallets of bettors and forfeiters together, in the order that bets do."""
    _lock_round(connection, round_id)
    lock_wallets(connection, (place.player for place in places_at(connection, table) if place.playing), scope)


def forfeits(connection: Connection, round_id: str) -> bulk.Rows:
    """Return each forfeiting player's key, and their wallet's balance and version."""
    return bulk.fetch(
        connection,
        "player, balance, balance_version",
        "ledger WHERE kind = 'forfeit' AND round = (SELECT key FROM rounds WHERE id = :round)",
        round=round_id,
    )


def entries(connection: Connection, asked: Iterable[tuple[str, int]]) -> dict[tuple[str, int], Entry]:
    """Say how each player stands at each table. A table that is no tournament's is left out."""
    if not (wanted := list(set(asked))):
        return {}
    rows = bulk.fetch(
        connection,
        f"h.table_id, given.player, l.playing, h.turn, h.secret_bets - {_SECRETS_SPENT}",
        """{given} CROSS JOIN heats h
           LEFT JOIN places l ON l.table_id = h.table_id AND l.player = given.player
           WHERE h.table_id = given.table_id""",
        "table_id:text, player",
        wanted,
        round="",
    )
    return {
        (table, player): Entry(bool(playing), turn is not None, turn == player, secrets_left)
        for table, player, playing, turn, secrets_left in rows
    }


def view(connection: Connection, table: str, state: TableState) -> HeatView:
    rows = bulk.fetch(
        connection,
        f"""{PLACE}, b.stakes, b.secret, {_SECRETS_SPENT},
            EXISTS ({_SEATED}), EXISTS ({_SEATED} AND s.asked_deal = :round), {PERSON}""",
        """heats h CROSS JOIN places l CROSS JOIN players p
           LEFT JOIN bets b ON b.round = (SELECT key FROM rounds WHERE id = :round) AND b.player = l.player
           WHERE h.table_id = :table AND l.table_id = :table AND p.key = l.player""",
        table=table,
        round=state.round.id if state.round else "",
    )
    return HeatView(state, [_bettor(*row) for row in rows])


def crowd(connection: Connection, table: str, state: TableState) -> Crowd:
    people = seats.company(connection, table)
    return view(connection, table, state).crowd(people.watching + people.signed_in)


def _lock_round(connection: Connection, round_id: str) -> None:
    connection.execute(select(rounds.c.key).where(rounds.c.id == round_id).with_for_update(key_share=True))


def _bettor(*row: Any) -> Bettor:
    size = len(Place._fields)
    stakes, secret, spent, here, asked, *who = row[size:]
    return Bettor(
        Place(*row[:size]),
        person(*who),
        from_json(stakes or "{}"),
        bool(secret),
        spent,
        bool(here),
        bool(asked),
    )
