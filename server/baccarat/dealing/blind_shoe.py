"""A blind shoe draws each round's cards from the seeds in the database, once the round is locked."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum

from baccarat.fairness.draw import draw_coup, round_seed_of
from baccarat.fairness.shuffle import mix_seeds
from baccarat.game import blind_shoe
from baccarat.game.blind_shoe import BlindMove
from baccarat.game.facts import Facts
from baccarat.game.machine import Step, live_round, live_shoe
from baccarat.game.schedule import SEED_MS_AFTER_RESTART, Move
from baccarat.game.state import TableState
from baccarat.protocol.socket import BettingClosed, ShoeCommitted
from baccarat.rules.cards import Card
from baccarat.store import Connection
from baccarat.store.play import draws, rounds, shoes


@dataclass(slots=True, repr=False)
class Blind:
    """This `Shoe` holds no cards. It draws the round again for each card that is shown."""

    random_hex: Callable[[int], str]

    def read_facts(self, connection: Connection, state: TableState, facts: Facts) -> Facts:
        if state.phase != "drawing":
            return facts
        return replace(facts, seeds_missing=draws.seeds_missing(connection, live_round(state).id))

    def next_move(self, state: TableState, facts: Facts, now: int) -> Enum | None:
        return blind_shoe.next_move(state, facts, now)

    def step(
        self, connection: Connection, state: TableState, facts: Facts, move: Enum, now: int
    ) -> Step | None:
        settings = facts.table.settings
        match move:
            case Move.START_SHOE:
                server_seed = self.random_hex(32)
                step = blind_shoe.commit(state, settings, self.random_hex(10), server_seed, now)
                assert isinstance(step.event, ShoeCommitted)
                shoes.commit_shoe(connection, facts.table.id, step.event, server_seed)
                return step
            case Move.OPEN_BETTING:
                server_seed = shoes.server_seed_of(connection, live_shoe(state).id)
                return blind_shoe.open_betting(state, settings, self.random_hex(10), server_seed, now)
            case Move.CLOSE_BETTING:
                round_id = live_round(state).id
                rounds.close_round(connection, round_id)
                pledges = draws.final_offers(connection, round_id)
                step = blind_shoe.lock(state, draws.stakes_in(connection, round_id), pledges, now)
                assert isinstance(step.event, BettingClosed)
                draws.close_pledges(connection, step.event)
                return step
            case BlindMove.DRAW:
                mix = mix_seeds(_seeds(connection, state))
                draws.close_seeds(connection, live_shoe(state).id, live_round(state).id, mix)
                return blind_shoe.start_dealing(state, self.next_card(connection, state)[0], now)
            case Move.RESUME:
                draws.excuse_pledges(connection, live_round(state).id)
                if state.phase == "drawing":
                    return blind_shoe.take_seeds(state, now, SEED_MS_AFTER_RESTART)
        return None

    def next_card(self, connection: Connection, state: TableState) -> tuple[Card, None]:
        round_ = live_round(state)
        assert round_.left is not None
        round_seed = round_seed_of(shoes.server_seed_of(connection, live_shoe(state).id), round_.number)
        return draw_coup(round_seed, _seeds(connection, state), round_.left).cards[len(round_.cards)], None


def _seeds(connection: Connection, state: TableState) -> list[str]:
    return [seed for seed in draws.final_offers(connection, live_round(state).id).values() if seed]
