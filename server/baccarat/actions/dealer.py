"""What the person who deals real cards does.

Each action makes its moves itself, in one transaction that holds the table's row. It therefore works on any
node, and two pads take turns. The table's dealer task takes up the state that it leaves.
"""

import secrets
from collections.abc import Callable
from dataclasses import replace
from enum import Enum

from baccarat import metrics
from baccarat.actions.services import Services
from baccarat.actions.transaction import Transaction, commit
from baccarat.bus.messages import ChipsMoved, Dealt, SeatsChanged
from baccarat.dealing.moves import MoveWriter
from baccarat.errors import Refused
from baccarat.game import real_shoe
from baccarat.game.machine import live_round, live_shoe
from baccarat.game.real_shoe import RealMove, in_play
from baccarat.game.schedule import Move
from baccarat.game.state import TableState
from baccarat.game.user_text import clean_text
from baccarat.protocol.dealer import Entering
from baccarat.protocol.parts import Role
from baccarat.protocol.socket import RoundSettled
from baccarat.rules.cards import Card
from baccarat.rules.drawing import Hand
from baccarat.store.db import leases
from baccarat.store.play import rounds, voids

MAX_VOIDS_PER_SHOE = 1000


class _Moves:
    """The moves of one transaction at a locked table."""

    def __init__(self, tx: Transaction, table: str, clock: Callable[[], int]) -> None:
        lease, saved = leases.borrow(tx.connection, table)
        self.tx = tx
        self._writer = MoveWriter(lease, clock, secrets.token_hex)
        self.state = TableState.model_validate_json(saved)
        self.facts = self._writer.read_facts(tx.connection, self.state)
        self.dealt: list[Dealt] = []
        self.require_real()

    def require_real(self) -> None:
        if not real_shoe.is_real(self.state, self.facts.table.settings):
            raise Refused("not_real", "This table deals its own cards, and nobody can change them.", 409)

    def require_no_round(self) -> None:
        if in_play(self.state):
            raise Refused("round_in_play", "Settle or void the round in play first.", 409)

    def play(self, move: Enum) -> None:
        dealt = self._writer.play(self.tx.connection, self.state, self.facts, move)
        self.dealt.append(dealt)
        self.tx.announce(dealt)
        self.state = dealt.state

    def settled_cards(self, round_id: str) -> list[Card]:
        """Return the cards of a round that is over. A voided one has none that stand."""
        status, cards = rounds.outcome(self.tx.connection, round_id)
        if status != "settled":
            raise Refused("stale", "This round was voided, so none of its cards stand.", 409)
        return _read(cards.split())


async def table_of(services: Services, round_id: str) -> str | None:
    return await services.store.read(rounds.table_of, round_id) if round_id.isalnum() else None


async def open_round(services: Services, table: str) -> str:
    """Open betting, on a new shoe if there is none, and return the round's id."""

    def work(moves: _Moves) -> None:
        moves.require_no_round()
        record = moves.facts.table
        if record.status != "open":
            raise Refused("table_not_open", f"The host has {record.status} this table.", 409)
        if real_shoe.host_ends_shoe(moves.state, moves.facts):
            moves.play(Move.END_SHOE)
            moves.require_real()
        if moves.state.shoe is None:
            moves.play(Move.START_SHOE)
        if voids.count(moves.tx.connection, live_shoe(moves.state).id) >= MAX_VOIDS_PER_SHOE:
            why = f"A shoe has at most {MAX_VOIDS_PER_SHOE:,} voided rounds. End it, and start another."
            raise Refused("too_many_voids", why, 409)
        moves.play(Move.OPEN_BETTING)
        if record.settings.scoreboard:
            moves.play(Move.CLOSE_BETTING)

    return live_round(await _make(services, table, work)).id


async def close_betting(services: Services, table: str, round_id: str) -> None:
    def work(moves: _Moves) -> None:
        if in_play(moves.state) == round_id and moves.state.phase == "betting":
            moves.play(Move.CLOSE_BETTING)

    await _make(services, table, work)


async def enter_cards(
    services: Services, table: str, round_id: str, order: Entering, by: Role
) -> Hand | None:
    """Make a list of cards stand, and return the hand that gets the next."""
    cards = _read(order.cards)
    replaces = None if order.replaces is None else _read(order.replaces)

    def work(moves: _Moves) -> None:
        if in_play(moves.state) != round_id:
            if cards != (standing := moves.settled_cards(round_id)):
                real_shoe.check_entering(standing, cards, replaces)
                raise _already_settled()
            return
        before = live_round(moves.state)
        moves.facts = replace(moves.facts, entered=tuple(cards))
        for move in real_shoe.moves_to_enter(moves.state, cards, replaces):
            moves.play(move)
            if move is RealMove.CORRECT:
                details = {"number": before.number, "was": list(map(str, before.shown)), "cards": order.cards}
                moves.tx.log("correct_cards", table, by=by, round=round_id, **details)

    await _make(services, table, work)
    return real_shoe.next_hand(cards)


async def settle(services: Services, table: str, round_id: str, codes: list[str]) -> None:
    cards = _read(codes)

    def work(moves: _Moves) -> None:
        if in_play(moves.state) == round_id:
            real_shoe.check_settling(moves.state, cards)
            moves.play(Move.SETTLE)
        elif cards != (standing := moves.settled_cards(round_id)):
            raise real_shoe.stale(standing)

    await _make(services, table, work)


async def void(services: Services, table: str, round_id: str, typed: str, by: Role) -> None:
    reason = clean_text(typed, "reason", "malformed")

    def work(moves: _Moves) -> None:
        if in_play(moves.state) != round_id:
            if rounds.outcome(moves.tx.connection, round_id)[0] == "settled":
                raise _already_settled()
            return
        number = live_round(moves.state).number
        moves.tx.log("void_round", table, by=by, round=round_id, number=number, reason=reason)
        moves.facts = replace(moves.facts, void_reason=reason)
        moves.play(RealMove.VOID)
        for player, balance, version, scope in voids.refunded(moves.tx.connection, round_id):
            if not scope:
                moves.tx.announce(ChipsMoved(player=player, balance=balance, balance_version=version))

    await _make(services, table, work)


async def end_shoe(services: Services, table: str) -> None:
    def work(moves: _Moves) -> None:
        moves.require_no_round()
        if moves.state.shoe is not None:
            moves.play(Move.END_SHOE)

    await _make(services, table, work)


async def _make(services: Services, table: str, work: Callable[[_Moves], None]) -> TableState:
    """Commit `work`, announce it, and return the table's state once this node shows it."""

    def make(tx: Transaction) -> _Moves:
        moves = _Moves(tx, table, services.clock)
        work(moves)
        if moves.dealt:
            tx.announce(SeatsChanged(table=table))
        return moves

    moves = await commit(services, make)
    metrics.rounds.inc(sum(isinstance(dealt.event, RoundSettled) for dealt in moves.dealt))
    await services.caught_up(table)
    return moves.state


def _read(codes: list[str]) -> list[Card]:
    return [Card.from_code(code) for code in codes]


def _already_settled() -> Refused:
    return Refused("already_settled", "This round is settled, and nothing in it can change.", 409)
