"""A restore ends every live shoe, since its seed may have been revealed after the backup was made."""

import secrets
from typing import NamedTuple

from baccarat.clock import now_ms
from baccarat.dealing.moves import MoveWriter, end_shoe
from baccarat.game import machine
from baccarat.game.state import TableState
from baccarat.store import Connection
from baccarat.store.db import leases
from baccarat.store.play import tables
from baccarat.store.play.voids import void_round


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
    # A shoe that is still being prepared is finished first, so that its audit file is whole.
    while state.round is None and machine.has_window(state):
        facts = writer.read_facts(connection, state)
        move = writer.next_move(state, facts, state.due_at)
        assert move is not None
        state = writer.play(connection, state, facts, move).state
    shoe = machine.live_shoe(state).id
    round_ = state.round
    returned = void_round(connection, round_.id, now_ms(), cards=round_.shown) if round_ else 0
    state = end_shoe(connection, state, "restored", now_ms()).state
    tables.save_state(connection, table, state.model_dump_json(), state.version)
    leases.release(connection, lease)
    return EndedShoe(table, shoe, returned)
