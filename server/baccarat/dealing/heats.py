"""What a tournament adds to the moves of its tables. It works with every kind of shoe."""

from collections.abc import Callable
from enum import Enum
from random import Random

from baccarat.game.facts import Facts
from baccarat.game.machine import Step, live_round
from baccarat.game.schedule import Move
from baccarat.game.state import TableState
from baccarat.game.tournament import turns
from baccarat.game.tournament.turns import HeatMove, heat_of
from baccarat.protocol.socket import BettingOpened, RoundSettled
from baccarat.store import Connection
from baccarat.store.tournament import heats, stages


def read_facts(connection: Connection, state: TableState, facts: Facts) -> Facts:
    counts = (0, 0, 0)
    if state.phase == "betting":
        counts = heats.count_ready(connection, facts.table.id, live_round(state).id, heat_of(state).on_turn)
        if not counts[0] and not facts.house.to_bet:
            # Only house players may bet, and they have.
            counts = (1, 1, 1)
    return turns.with_company(state, facts, *counts)


def step(
    connection: Connection,
    state: TableState,
    facts: Facts,
    move: Enum,
    now: int,
    random_hex: Callable[[int], str],
) -> Step | None:
    """Make one of a tournament's own moves, or return None for a move of the table or its shoe."""
    heat, table = heat_of(state), facts.table
    match move:
        case HeatMove.NEXT_TURN:
            player = heats.person_of(connection, heat.order[turns.coming_turn(heat)])
            begun = turns.begin_turn(state, player, now)
            heats.save_turn(connection, table.id, live_round(state).id, heat_of(begun.state))
            return begun
        case HeatMove.FINISH:
            stages.finish_table(connection, table.id, heat, Random(random_hex(32)), now)
            return turns.finish(state)
        case Move.SETTLE:
            heats.lock_for_settling(connection, table.id, table.scope, live_round(state).id)
    return None


def follow(connection: Connection, made: Step, table: str, move: Enum, now: int) -> Step:
    """Add the tournament's part to a move that the table has made and written."""
    state, event = made
    match event:
        case BettingOpened():
            if move is not Move.RESUME:
                state = turns.open_hand(state, heats.places_at(connection, table))
                heats.save_turn(connection, table, event.round, heat_of(state))
            return turns.open_window(state, event, move is Move.RESUME)
        case RoundSettled():
            over = heats.settle(connection, table, event.round, heat_of(state), state.terms.min_bet, now)
            return Step(turns.hand_settled(state, over), event)
    return made
