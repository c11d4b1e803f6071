"""One move of a dealer, as one transaction: check the fence, take the step, and save what it implies."""

from collections.abc import Callable
from dataclasses import dataclass

from baccarat.bus.messages import Dealt
from baccarat.fairness.shuffle import SealedShoe, mix_seeds, shuffle
from baccarat.game import machine
from baccarat.game.schedule import Facts, Move, ending
from baccarat.game.state import TableState
from baccarat.protocol.socket import BettingOpened, RoundSettled, ShoeCommitted
from baccarat.store import Connection
from baccarat.store.db import leases
from baccarat.store.play import rounds, seats, shoes, tables


def look(connection: Connection, table: str, state: TableState) -> Facts:
    seeding = state.phase == "seeding"
    return Facts(
        table=tables.load(connection, table),
        company=seats.company(connection, table),
        seeds_missing=shoes.seeds_missing(connection, machine.live_shoe(state).id) if seeding else 0,
    )


@dataclass(slots=True, repr=False)
class MoveWriter:
    """Makes one table's moves under one lease. `random_hex(n)` gives `n` random bytes."""

    lease: leases.Lease
    clock: Callable[[], int]
    random_hex: Callable[[int], str]
    _shuffled: tuple[tuple[str, str], SealedShoe] | None = None

    def play(self, connection: Connection, state: TableState, facts: Facts, move: Move) -> Dealt:
        leases.check_fence(connection, self.lease)
        now = self.clock()
        step = self._step(connection, state, facts, move, now)
        latest, paid = {}, 0
        match move, step.event:
            case Move.COMMIT, ShoeCommitted() as committed:
                latest["shoe"] = committed.shoe
            case Move.OPEN_BETTING, BettingOpened() as opened:
                shoe = machine.live_shoe(state)
                rounds.open_round(connection, self.lease.table, opened, shoe.position, shoe.rules)
                latest["round"] = opened.round
            case Move.DEAL, RoundSettled() as settled:
                coup = machine.coup_in_play(state, self._sealed(connection, state))
                paid = rounds.settle_round(
                    connection, settled.round, coup, machine.live_shoe(state).rules, now
                )
        tables.save_state(
            connection, self.lease.table, step.state.model_dump_json(), step.state.version, **latest
        )
        return Dealt(table=self.lease.table, state=step.state, event=step.event, players_paid=paid)

    def _step(
        self, connection: Connection, state: TableState, facts: Facts, move: Move, now: int
    ) -> machine.Step:
        settings = facts.table.settings
        match move:
            case Move.COMMIT:
                server_seed = self.random_hex(32)
                step = machine.commit(state, settings, self.random_hex(10), server_seed, now)
                assert isinstance(step.event, ShoeCommitted)
                shoes.commit_shoe(connection, self.lease.table, step.event, server_seed)
                return step
            case Move.CLOSE_PLEDGES:
                shoe = machine.live_shoe(state).id
                step = machine.close_pledges(state, shoes.final_offers(connection, shoe), now)
                shoes.close_pledges(connection, shoe, str(machine.live_shoe(step.state).pledges_hash))
                return step
            case Move.SHUFFLE:
                shoe = machine.live_shoe(state).id
                mix = mix_seeds(filter(None, shoes.final_offers(connection, shoe).values()))
                shoes.close_seeds(connection, shoe, mix)
                return machine.burn(state, settings, mix, self._sealed(connection, state, mix), now)
            case Move.OPEN_BETTING:
                return machine.open_betting(
                    state, settings, self.random_hex(10), self._sealed(connection, state), now
                )
            case Move.CLOSE_BETTING:
                rounds.close_round(connection, machine.live_round(state).id)
                return machine.close_betting(state, now)
            case Move.DEAL:
                return machine.deal(state, self._sealed(connection, state), now)
            case Move.REVEAL:
                # The clock may have been set back since an idle shoe fell due.
                shoe, ended = machine.live_shoe(state).id, ending(state, facts, now) or "idle"
                shoes.end_shoe(connection, shoe, ended)
                return machine.reveal(state, shoes.server_seed_of(connection, shoe), ended, now)
            case Move.REST:
                return machine.rest(state, settings, now)
            case Move.PAUSE:
                return machine.pause(state)
            case Move.RESUME:
                return machine.resume(state, now)

    def _sealed(self, connection: Connection, state: TableState, mix: str = "") -> SealedShoe:
        shoe = machine.live_shoe(state)
        which = (shoe.id, shoe.mix or mix)
        if self._shuffled is None or self._shuffled[0] != which:
            self._shuffled = (
                which,
                shuffle(shoes.server_seed_of(connection, shoe.id), which[1], shoe.rules.decks),
            )
        return self._shuffled[1]
