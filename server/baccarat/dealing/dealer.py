"""The task that deals one table: make the move that is due, commit it, and only then announce it."""

import asyncio
import secrets
from collections.abc import Callable

import structlog

from baccarat.bus.messages import Dealt
from baccarat.clock import Stopwatch
from baccarat.dealing.moves import MoveWriter, look
from baccarat.errors import Unavailable
from baccarat.game import machine
from baccarat.game.schedule import Move, longest_wait, next_move
from baccarat.game.state import TableState
from baccarat.store.db import leases
from baccarat.store.db.executor import Store

RETRY_SECONDS = 0.5

log = structlog.get_logger()


class Dealer:
    def __init__(self, table: str, node: str, store: Store, announce: Callable[[Dealt], None]) -> None:
        self._table = table
        self._node = node
        self._store = store
        self._announce = announce
        self._nudged = asyncio.Event()
        # Each move restarts it, so a wait takes its own time whatever happens to the system's clock.
        self._stopwatch = Stopwatch()
        self._lease: leases.Lease | None = None
        self.handing_over = False
        self.task = asyncio.create_task(self._run())

    def nudge(self) -> None:
        """Say that the facts may have changed."""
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
            # The last commit may or may not have happened, so start again as if after a crash.
            await asyncio.sleep(RETRY_SECONDS)

    async def _deal(self) -> None:
        lease, saved = await self._store.write(leases.claim, self._table, self._node)
        self._lease = lease
        writer = MoveWriter(lease, self._stopwatch.start, secrets.token_hex)
        state = TableState.model_validate_json(saved)
        self._announce(Dealt(table=self._table, state=state))
        facts = await self._store.read(look, self._table, state)
        # The saved deadline may come from a clock that was ahead of this one.
        now = self._stopwatch.start(not_before=state.due_at - longest_wait(state, facts.table.settings))
        move = Move.RESUME if machine.has_window(state) else next_move(state, facts, now)
        while not (self.handing_over and state.between_rounds):
            if move is None:
                await self._wait(state.due_at)
            else:
                dealt = await self._store.write(writer.play, state, facts, move)
                state = dealt.state
                self._announce(dealt)
            self._nudged.clear()
            if state.phase != "dealing":
                facts = await self._store.read(look, self._table, state)
            move = next_move(state, facts, self._stopwatch.now_ms())
        await self._store.write(leases.release, lease)

    async def _wait(self, due_at: int) -> None:
        alarm = None
        if due_at:
            left_ms = max(due_at - self._stopwatch.now_ms(), 1)
            alarm = asyncio.get_running_loop().call_later(left_ms / 1000, self.nudge)
        await self._nudged.wait()
        if alarm is not None:
            alarm.cancel()
