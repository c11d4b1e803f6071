"""A sealed shoe works out the order of its cards from the seeds in the database."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum

from baccarat.fairness.shuffle import SealedShoe, mix_seeds, shuffle
from baccarat.game import machine, sealed_shoe
from baccarat.game.facts import Facts
from baccarat.game.machine import Step, live_shoe
from baccarat.game.schedule import Move
from baccarat.game.sealed_shoe import SealedMove
from baccarat.game.state import TableState
from baccarat.protocol.socket import ShoeCommitted
from baccarat.rules.cards import Card
from baccarat.store import Connection
from baccarat.store.play import shoes


@dataclass(slots=True, repr=False)
class Sealed:
    """This `Shoe` remembers its latest shuffle, so that each card does not cost another."""

    random_hex: Callable[[int], str]
    _latest: tuple[tuple[str, str], SealedShoe] | None = None

    def read_facts(self, connection: Connection, state: TableState, facts: Facts) -> Facts:
        if state.phase != "seeding":
            return facts
        return replace(facts, seeds_missing=shoes.seeds_missing(connection, live_shoe(state).id))

    def next_move(self, state: TableState, facts: Facts, now: int) -> Enum | None:
        return sealed_shoe.next_move(state, facts, now)

    def step(
        self, connection: Connection, state: TableState, facts: Facts, move: Enum, now: int
    ) -> Step | None:
        settings = facts.table.settings
        match move:
            case Move.START_SHOE:
                server_seed, players = self.random_hex(32), facts.company.signed_in
                step = sealed_shoe.commit(state, settings, self.random_hex(10), server_seed, now, players)
                assert isinstance(step.event, ShoeCommitted)
                shoes.commit_shoe(connection, facts.table.id, step.event, server_seed)
                return step
            case SealedMove.CLOSE_PLEDGES:
                shoe = live_shoe(state).id
                step = sealed_shoe.close_pledges(state, shoes.final_offers(connection, shoe), now)
                shoes.close_pledges(connection, shoe, str(live_shoe(step.state).pledges_hash))
                return step
            case SealedMove.SHUFFLE:
                shoe = live_shoe(state).id
                mix = mix_seeds(filter(None, shoes.final_offers(connection, shoe).values()))
                shoes.close_seeds(connection, shoe, mix)
                return sealed_shoe.burn(state, settings, mix, self._shuffled(connection, state, mix), now)
            case Move.OPEN_BETTING:
                seal = self._shuffled(connection, state).seals[live_shoe(state).position]
                return machine.open_betting(state, settings, self.random_hex(10), seal, now)
            case Move.RESUME if state.phase == "pledging":
                return sealed_shoe.take_pledges(state, now)
            case Move.RESUME if state.phase == "seeding":
                return sealed_shoe.take_seeds(state, now)
        return None

    def next_card(self, connection: Connection, state: TableState) -> tuple[Card, str]:
        shuffled, position = self._shuffled(connection, state), live_shoe(state).position
        return shuffled.cards[position], shuffled.seals[position + 1]

    def _shuffled(self, connection: Connection, state: TableState, mix: str = "") -> SealedShoe:
        shoe = live_shoe(state)
        mix = shoe.mix or mix
        if self._latest is None or self._latest[0] != (shoe.id, mix):
            shuffled = shuffle(shoes.server_seed_of(connection, shoe.id), mix, shoe.rules.decks)
            self._latest = (shoe.id, mix), shuffled
        return self._latest[1]
