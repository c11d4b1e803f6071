"""Seating a stage, and going on from one to the next.

Tables' rows are locked before their tournament's, which is the order that a dealer takes them in.
"""

import re
from collections.abc import Sequence
from random import Random

from sqlalchemy import Connection, select, update

from baccarat.game.state import TableState
from baccarat.game.tournament.heat import Heat
from baccarat.game.tournament.places import STILL_IN
from baccarat.game.tournament.plan import draw_tables
from baccarat.protocol.parts import TableStatus
from baccarat.protocol.tournaments import MAX_SEATS_IN_TURNS
from baccarat.store.db import bulk, schema
from baccarat.store.db.schema import heats, places, tables
from baccarat.store.money.ledger import open_wallets
from baccarat.store.play.tables import next_position
from baccarat.store.tournament import tournaments
from baccarat.store.tournament.tournaments import TournamentRecord

# A table's id is its tournament's id, its stage and its number.
TABLE_ID = re.compile(r"[0-9a-z]{10}-[0-9]-[0-9]{1,4}")


def is_reserved(connection: Connection, table: str) -> bool:
    """Say whether a stage of some tournament could need this id for one of its tables."""
    owner = select(schema.tournaments.c.key).where(schema.tournaments.c.id == table.partition("-")[0])
    return bool(TABLE_ID.fullmatch(table)) and connection.scalar(owner) is not None


def begin(
    connection: Connection,
    tournament: TournamentRecord,
    number: int,
    players: Sequence[int],
    random: Random,
    now: int,
) -> None:
    """Draw the players to new tables, and give each a new wallet with the stack."""
    settings, scope = tournament.settings, f"{tournament.id}-{number}"
    stage = settings.stages[number - 1]
    drawn = draw_tables(players, stage.seats, random)
    table_rows, heat_rows, place_rows = [], [], []
    for index, seated in enumerate(drawn, 1):
        table = f"{scope}-{index}"
        in_turns = settings.betting == "turns" and len(seated) <= MAX_SEATS_IN_TURNS
        heat = Heat(
            tournament=tournament.id,
            name=settings.name,
            stage=number,
            stages=len(settings.stages),
            hands=stage.hands,
            advance=stage.advance,
            betting="turns" if in_turns else "together",
            secret_bets=settings.secret_bets if in_turns else 0,
        )
        own = settings.table_at(table, number, index, len(drawn))
        table_rows.append((table, own.model_dump_json(), TableState(heat=heat).model_dump_json()))
        heat_rows.append((table, index, heat.secret_bets))
        place_rows += [(table, player, seat) for seat, player in enumerate(seated)]
    status = "paused" if tournament.status == "paused" else "open"
    shared = {"scope": scope, "code": tournament.code, "status": status}
    connection.execute(
        tables.insert(),
        [
            shared | {"id": id, "position": position, "settings": own, "state": state}
            for position, (id, own, state) in enumerate(table_rows, next_position(connection))
        ],
    )
    where = {"tournament": tournament.id, "stage": number}
    bulk.run(
        connection,
        """INSERT INTO heats (table_id, number, secret_bets, tournament, stage, hand)
           SELECT given.*, :tournament, :stage, 0 FROM {given}""",
        "table_id:text, number, secret_bets",
        heat_rows,
        **where,
    )
    bulk.run(
        connection,
        f"""INSERT INTO places (table_id, player, seat, tournament, stage, chips, lasted, playoff, playing,
                                missed_cut)
            SELECT given.*, :tournament, :stage, :stack, {STILL_IN}, 0, true, false FROM {{given}}""",
        "table_id:text, player, seat",
        place_rows,
        stack=settings.stack,
        **where,
    )
    bulk.execute(
        connection,
        """UPDATE entrants SET stage = :stage WHERE tournament = :tournament
           AND player IN (SELECT player FROM places WHERE tournament = :tournament AND stage = :stage)""",
        **where,
    )
    open_wallets(connection, players, scope, settings.stack, now)
    tournaments.change(connection, tournament.id, stage=number)


def finish_table(connection: Connection, table: str, heat: Heat, random: Random, now: int) -> None:
    """Mark a table as finished. The stage's last table also begins the next stage, or ends the tournament."""
    # The lock makes tables finish one at a time, so exactly one of them finds that it is the last.
    tournament = tournaments.load(connection, heat.tournament, lock=True)
    closed = {"finished": True, "status": "closed", "dealer": None}
    connection.execute(update(tables).where(tables.c.id == table).values(closed))
    if tournament.status == "cancelled" or unfinished_tables(connection, tournament.id):
        return
    still_in = select(places.c.player).where(
        places.c.tournament == tournament.id, places.c.stage == heat.stage, places.c.playing
    )
    going_on = sorted(connection.scalars(still_in)) if heat.advance else []
    if len(going_on) < 2:
        tournaments.change(connection, tournament.id, status="finished")
    else:
        begin(connection, tournament, heat.stage + 1, going_on, random, now)


def unfinished_tables(connection: Connection, tournament: str, *, lock: bool = False) -> list[str]:
    query = select(tables.c.id).join(heats).where(heats.c.tournament == tournament, ~tables.c.finished)
    return list(connection.scalars(query.with_for_update(of=tables, key_share=True) if lock else query))


def set_tables(connection: Connection, tournament: str, status: TableStatus) -> None:
    own = select(heats.c.table_id).where(heats.c.tournament == tournament)
    changed = update(tables).where(tables.c.id.in_(own), ~tables.c.finished)
    connection.execute(changed.values(status=status, changes=tables.c.changes + 1))
