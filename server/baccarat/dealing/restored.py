"""What a restore does to the tables: a backup's live shoe may have been revealed since, so it ends."""

import secrets
from typing import NamedTuple

from baccarat.clock import now_ms
from baccarat.dealing.moves import MoveWriter, look
from baccarat.game import machine
from baccarat.game.schedule import Move
from baccarat.game.state import TableState
from baccarat.store import Connection
from baccarat.store.admin.restore import void_round
from baccarat.store.db import leases
from baccarat.store.play import shoes, tables

_TOWARDS_THE_SHUFFLE = {"pledging": Move.CLOSE_PLEDGES, "seeding": Move.SHUFFLE}


class EndedShoe(NamedTuple):
    """`returned` is the sum of the stakes that went back to players."""

    table: str
    shoe: str
    returned: int


def end_live_shoes(connection: Connection) -> list[EndedShoe]:
    return [
        _end_shoe(connection, table.id)
        for table in tables.load_all(connection)
        if TableState.model_validate_json(table.state).shoe is not None
    ]


def _end_shoe(connection: Connection, table: str) -> EndedShoe:
    lease, saved = leases.claim(connection, table, "restore")
    writer = MoveWriter(lease, now_ms, secrets.token_hex)
    state = TableState.model_validate_json(saved)
    while move := _TOWARDS_THE_SHUFFLE.get(state.phase):
        state = writer.play(connection, state, look(connection, table, state), move).state
    shoe = machine.live_shoe(state).id
    returned = void_round(connection, state.round.id, now_ms()) if state.round else 0
    shoes.end_shoe(connection, shoe, "restored")
    state = machine.reveal(state, shoes.server_seed_of(connection, shoe), "restored", now_ms()).state
    tables.save_state(connection, table, state.model_dump_json(), state.version)
    leases.release(connection, lease)
    return EndedShoe(table, shoe, returned)
