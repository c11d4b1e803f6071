"""Dealers read the time and wait through a timer, which a test replaces."""

import asyncio

from baccarat.clock import Stopwatch


class Timer(Stopwatch):
    async def wait(self, seconds: float | None, woken: asyncio.Event | None = None) -> None:
        """Return once the time has passed or `woken` is set. With no `seconds`, only `woken` ends it."""
        woken = woken or asyncio.Event()
        alarm = None if seconds is None else asyncio.get_running_loop().call_later(seconds, woken.set)
        await woken.wait()
        if alarm is not None:
            alarm.cancel()
