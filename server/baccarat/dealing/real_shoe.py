"""A real shoe has no cards of its own. It is handed those that a person has entered."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from baccarat.game import machine, real_shoe
from baccarat.game.facts import Facts
from baccarat.game.machine import Step, live_round, live_shoe
from baccarat.game.real_shoe import RealMove
from baccarat.game.schedule import Move
from baccarat.game.state import TableState
from baccarat.protocol.socket import ShoeCommitted
from baccarat.rules.cards import Card
from baccarat.store import Connection
from baccarat.store.play import shoes, voids


@dataclass(frozen=True, slots=True)
class Real:
    """`actions/dealer.py` makes this `Shoe`'s moves, but for those that `next_move` returns."""

    random_hex: Callable[[int], str]

    def read_facts(self, connection: Connection, state: TableState, facts: Facts) -> Facts:
        return facts

    def next_move(self, state: TableState, facts: Facts, now: int) -> Enum | None:
        return real_shoe.next_move(state, facts, now)

    def step(
        self, connection: Connection, state: TableState, facts: Facts, move: Enum, now: int
    ) -> Step | None:
        settings = facts.table.settings
        match move:
            case Move.START_SHOE:
                step = real_shoe.start(state, settings, self.random_hex(10), now)
                assert isinstance(step.event, ShoeCommitted)
                shoes.commit_shoe(connection, facts.table.id, step.event, "")
                return step
            case Move.OPEN_BETTING:
                return real_shoe.open_betting(state, settings, self.random_hex(10), now)
            case Move.DEAL:
                return machine.show_card(state, facts.entered[len(live_round(state).cards)], None, now)
            case RealMove.CORRECT:
                return real_shoe.correct(state, facts.entered, now)
            case RealMove.VOID:
                round_ = live_round(state)
                voids.void_round(connection, round_.id, now, facts.void_reason, round_.shown)
                return real_shoe.void(state, facts.void_reason, now)
            case Move.END_SHOE:
                shoes.end_shoe(connection, live_shoe(state).id, "closed")
                return machine.end_shoe(state, None, "closed", now)
        return None

    def next_card(self, connection: Connection, state: TableState) -> tuple[Card, None]:
        raise ValueError("only the person who deals knows a real shoe's next card")
