"""A dealer's transaction checks the fence, takes one step or several, and saves the result."""

from collections.abc import Callable
from enum import Enum

from baccarat.bus.messages import Dealt
from baccarat.dealing import heats, house_players
from baccarat.dealing.blind_shoe import Blind
from baccarat.dealing.real_shoe import Real
from baccarat.dealing.sealed_shoe import Sealed
from baccarat.dealing.shoe import Shoe
from baccarat.game import machine
from baccarat.game.facts import NOBODY, Facts
from baccarat.game.house_players import HouseMove
from baccarat.game.house_players import next_move as next_house_move
from baccarat.game.machine import Step, live_round, live_shoe
from baccarat.game.real_shoe import is_real
from baccarat.game.schedule import Move, ending
from baccarat.game.state import TableState
from baccarat.game.tournament import turns
from baccarat.protocol.parts import Ending
from baccarat.protocol.socket import BettingOpened, RoundSettled
from baccarat.rules.bets import ShoeKind
from baccarat.store import Connection
from baccarat.store.db import leases
from baccarat.store.play import draws, rounds, seats, shoes, tables


class Overtaken(Exception):
    """The person who deals real cards has made a move since this state was read."""


class MoveWriter:
    """A writer makes one table's moves under one lease. `random_hex(n)` gives `n` random bytes."""

    def __init__(
        self, lease: leases.Lease, clock: Callable[[], int], random_hex: Callable[[int], str]
    ) -> None:
        self.lease = lease
        self._clock = clock
        self._random_hex = random_hex
        self._shoes: dict[ShoeKind, Shoe] = {
            "sealed": Sealed(random_hex),
            "real": Real(random_hex),
            "blind": Blind(random_hex),
        }

    def read_facts(self, connection: Connection, state: TableState) -> Facts:
        table = tables.load(connection, self.lease.table)
        has_house = state.heat is not None or table.house_until is not None
        # Each seed wakes the dealer, who need not count a whole crowd again to see whether it was the last.
        needs_company = has_house or state.phase not in ("pledging", "seeding", "drawing")
        facts = Facts(table, seats.company(connection, table.id) if needs_company else NOBODY)
        if has_house:
            facts = house_players.read_facts(connection, state, facts)
        if state.heat:
            facts = heats.read_facts(connection, state, facts)
        return self._shoe(state, facts).read_facts(connection, state, facts)

    def next_move(self, state: TableState, facts: Facts, now: int) -> Enum | None:
        if house_move := next_house_move(state, facts, now):
            return house_move
        shoe_move = self._shoe(state, facts).next_move
        return turns.next_move(state, facts, now, shoe_move) if state.heat else shoe_move(state, facts, now)

    def play(self, connection: Connection, state: TableState, facts: Facts, move: Enum) -> Dealt:
        """Make one move and save it."""
        self.lock(connection, state, facts)
        dealt = self.make(connection, state, facts, move)
        self.save(connection, dealt.state)
        return dealt

    def lock(self, connection: Connection, state: TableState, facts: Facts) -> None:
        """Hold the table for this transaction. Raise `Fenced` if another dealer has claimed it."""
        leases.check_fence(connection, self.lease)
        table = self.lease.table
        if is_real(state, facts.table.settings) and tables.state_version(connection, table) != state.version:
            raise Overtaken

    def save(self, connection: Connection, state: TableState) -> None:
        tables.save_state(connection, self.lease.table, state.model_dump_json(), state.version)

    def make(self, connection: Connection, state: TableState, facts: Facts, move: Enum) -> Dealt:
        """Write all that a move changes but the state. It must come between `lock` and `save`."""
        table = self.lease.table
        if isinstance(move, HouseMove):
            # Reading the clock restarts the dealer's timer, which a bet in an open window must not do.
            at = facts.house.to_bet[0].at if move is HouseMove.BET else self._clock()
            house_players.play(connection, state, facts, move, at)
            return Dealt(table=table, state=state, house_moved=True)
        now = self._clock()
        # House players who have yet to bet do so as the window or the turn ends, so none holds it up.
        late = facts.house.to_bet if state.phase == "betting" and move is not Move.RESUME else ()
        if late:
            house_players.bet(connection, state, facts, late, now)
        step = heats.step(connection, state, facts, move, now, self._random_hex) if state.heat else None
        step = step or self._shoe(state, facts).step(connection, state, facts, move, now)
        state, event = step or self._usual_step(connection, state, facts, move, now)
        paid = 0
        match move, event:
            case Move.OPEN_BETTING, BettingOpened() as opened:
                shoe = live_shoe(state)
                rounds.open_round(connection, table, opened, shoe.position, shoe.rules)
                if opened.left is not None:
                    draws.open_draw(connection, opened)
            case Move.SETTLE, RoundSettled() as settled:
                coup = machine.finished_coup(state)
                paid = rounds.settle_round(connection, settled.round, coup, live_shoe(state).rules, now)
        if state.heat:
            state, event = heats.follow(connection, Step(state, event), table, move, now)
        return Dealt(table=table, state=state, event=event, players_paid=paid, house_moved=bool(late))

    def _shoe(self, state: TableState, facts: Facts) -> Shoe:
        """A live shoe keeps its kind. Between shoes, the table's settings choose the next."""
        return self._shoes[state.shoe.rules.shoe if state.shoe else facts.table.settings.shoe]

    def _usual_step(
        self, connection: Connection, state: TableState, facts: Facts, move: Enum, now: int
    ) -> Step:
        match move:
            case Move.RESUME:
                return machine.take_bets(state, now)
            case Move.CLOSE_BETTING:
                rounds.close_round(connection, live_round(state).id)
                return machine.close_betting(state, now)
            case Move.DEAL:
                return machine.show_card(state, *self._shoe(state, facts).next_card(connection, state), now)
            case Move.SETTLE:
                return machine.settle(state, now)
            case Move.END_SHOE:
                # The clock may have been set back since an idle shoe fell due.
                return end_shoe(connection, state, ending(state, facts, now) or "idle", now)
            case Move.REST:
                return machine.rest(state, facts.table.settings, now)
            case Move.PAUSE:
                return machine.pause(state)
        raise ValueError(f"the table's shoe does not make the move {move.name}")


def end_shoe(connection: Connection, state: TableState, ended: Ending, now: int) -> Step:
    shoe = live_shoe(state).id
    shoes.end_shoe(connection, shoe, ended)
    return machine.end_shoe(state, shoes.server_seed_of(connection, shoe) or None, ended, now)
