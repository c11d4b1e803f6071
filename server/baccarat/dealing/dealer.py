"""A dealer is one table's task. It makes the move that is due, commits it, and then announces it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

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
from baccarat.store.db import leases
from baccarat.store.db.executor import Store

RETRY_SECONDS = 0.5

log = structlog.get_logger()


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
        while not (state.finished or (self.handing_over and state.between_rounds)):
            if move is None:
                # Past its deadline, a table that has no move waits for a person.
                sooner = (facts.deal_from, *(one.at for one in facts.house.to_bet))
                wake_at = min((at for at in sooner if now < at < state.due_at), default=state.due_at)
                seconds = max(wake_at - self._timer.now_ms(), 1) / 1000 if wake_at > now else None
                await self._timer.wait(seconds, self._nudged)
            else:
                with suppress(Overtaken):
                    dealt = await self._store.write(writer.play, state, facts, move)
                    state = dealt.state
                    self._announce(dealt)
            self._nudged.clear()
            was_real = is_real(state, facts.table.settings)
            if was_real or state.phase != "dealing":
                facts = await self._store.read(writer.read_facts, state)
            if was_real or is_real(state, facts.table.settings):
                # Some facts depend on the state that they were read for.
                while (latest := self._latest(state, facts)) is not state:
                    state, facts = latest, await self._store.read(writer.read_facts, latest)
            now = self._timer.now_ms()
            move = writer.next_move(state, facts, now)
        await self._store.write(leases.release, lease)

    def _latest(self, state: TableState, facts: Facts) -> TableState:
        """Take up the moves of the person who deals real cards, which any node may have saved."""
        saved = TableState.model_validate_json(facts.table.state)
        if saved.version <= state.version:
            return state
        self._timer.start(not_before=saved.due_at - longest_wait(saved, facts.table.settings))
        return saved
