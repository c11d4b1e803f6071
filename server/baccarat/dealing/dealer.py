"""A dealer is one table's task. It makes the moves that are due, commits them, and then announces them."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from typing import NamedTuple

import structlog

from baccarat.bus.messages import Dealt
from baccarat.dealing.moves import MoveWriter, Overtaken
from baccarat.dealing.timer import Timer
from baccarat.errors import Unavailable
from baccarat.game import machine
from baccarat.game.facts import Facts
from baccarat.game.real_shoe import is_real
from baccarat.game.schedule import Move, longest_wait
from baccarat.game.state import TableState
from baccarat.store import Connection
from baccarat.store.db import leases
from baccarat.store.db.executor import Store

RETRY_SECONDS = 0.5
MAX_MOVES_A_COMMIT = 10

log = structlog.get_logger()


class _Plan(NamedTuple):
    """`move` is what was due at `now`, if anything was."""

    state: TableState
    facts: Facts
    now: int
    move: Enum | None


class Dealer:
    def __init__(
        self,
        table: str,
        node: str,
        store: Store,
        announce: Callable[[Dealt], None],
        timer: Timer,
        random_hex: Callable[[int], str],
    ) -> None:
        self._table = table
        self._node = node
        self._store = store
        self._announce = announce
        self._nudged = asyncio.Event()
        # Each move restarts the timer, so setting the system's clock does not change the length of a wait.
        self._timer = timer
        self._random_hex = random_hex
        self._lease: leases.Lease | None = None
        self.handing_over = False
        self.task = asyncio.create_task(self._run())

    def nudge(self) -> None:
        """Wake the dealer, because the facts about its table may have changed."""
        self._nudged.set()

    async def _run(self) -> None:
        while True:
            try:
                return await self._deal()
            except leases.Fenced:
                if self._lease is not None:
                    log.warning("dealer_fenced", table=self._table, fence=self._lease.fence)
                return None
            except Unavailable:
                pass
            except Exception:
                log.exception("dealer_failed", table=self._table)
            # The last commit may or may not have happened, so the dealer starts again as after a crash.
            await self._timer.wait(RETRY_SECONDS)

    async def _deal(self) -> None:
        lease, saved = await self._store.write(leases.claim, self._table, self._node)
        self._lease = lease
        writer = MoveWriter(lease, self._timer.start, self._random_hex)
        state = TableState.model_validate_json(saved)
        self._announce(Dealt(table=self._table, state=state))
        facts = await self._store.read(writer.read_facts, state)
        # The saved deadline may come from a clock that was ahead of this one.
        now = self._timer.start(not_before=state.due_at - longest_wait(state, facts.table.settings))
        # An open window starts again in full, since players may have been cut off from it.
        move = Move.RESUME if machine.has_window(state) else writer.next_move(state, facts, now)
        plan = _Plan(state, facts, now, move)
        while not self._stops_at(plan.state):
            plan = await self._go_on(writer, plan)
        await self._store.write(leases.release, lease)

    def _stops_at(self, state: TableState) -> bool:
        return state.finished or (self.handing_over and state.between_rounds)

    async def _go_on(self, writer: MoveWriter, plan: _Plan) -> _Plan:
        is_due = plan.move is not None or await self._wait(plan)
        if plan.move is None:
            self._nudged.clear()
        if is_due:
            with suppress(Overtaken):
                plan, made = await self._store.write(self._play_due, writer, plan)
                for dealt in made:
                    self._announce(dealt)
                return plan
        return await self._store.read(self._look, writer, plan.state, plan.facts)

    async def _wait(self, plan: _Plan) -> bool:
        """Wait for the next deadline or a nudge. Return whether the deadline has come."""
        state, facts, now, _ = plan
        sooner = (facts.deal_from, *(one.at for one in facts.house.to_bet))
        wake_at = min((at for at in sooner if now < at < state.due_at), default=state.due_at)
        # Past its deadline, a table that has no move waits for a person.
        seconds = max(wake_at - self._timer.now_ms(), 1) / 1000 if wake_at > now else None
        await self._timer.wait(seconds, self._nudged)
        return seconds is not None and self._timer.now_ms() >= wake_at

    def _play_due(self, connection: Connection, writer: MoveWriter, plan: _Plan) -> tuple[_Plan, list[Dealt]]:
        """Make the moves that are due, in one transaction if the database lets jobs share one."""
        made: list[Dealt] = []
        if plan.move is None:
            plan = self._look(connection, writer, plan.state, plan.facts)
        most = MAX_MOVES_A_COMMIT if self._store.write.shares_transactions else 1
        while plan.move is not None and len(made) < most and not self._stops_at(plan.state):
            if not made:
                writer.lock(connection, plan.state, plan.facts)
            made.append(writer.make(connection, plan.state, plan.facts, plan.move))
            plan = self._look(connection, writer, made[-1].state, plan.facts)
        if made:
            writer.save(connection, made[-1].state)
        return plan, made

    def _look(self, connection: Connection, writer: MoveWriter, state: TableState, facts: Facts) -> _Plan:
        """Bring the facts up to date, and choose the next move."""
        was_real = is_real(state, facts.table.settings)
        if was_real or state.phase != "dealing":
            facts = writer.read_facts(connection, state)
        if was_real or is_real(state, facts.table.settings):
            # Some facts depend on the state that they were read for.
            while (latest := self._latest(state, facts)) is not state:
                state, facts = latest, writer.read_facts(connection, latest)
        now = self._timer.now_ms()
        return _Plan(state, facts, now, writer.next_move(state, facts, now))

    def _latest(self, state: TableState, facts: Facts) -> TableState:
        """Take up the moves of the person who deals real cards, which any node may have saved."""
        saved = TableState.model_validate_json(facts.table.state)
        if saved.version <= state.version:
            return state
        self._timer.start(not_before=saved.due_at - longest_wait(saved, facts.table.settings))
        return saved
