"""Dealers read the time and wait through a timer, which a test replaces."""

import asyncio

from baccarat.clock import Stopwatch

# The event loop counts whole milliseconds, so it may wake this much before its time.
_EARLY_SECONDS = 0.001


class Timer(Stopwatch):
    async def wait(self, seconds: float | None, woken: asyncio.Event | None = None) -> None:
        """Return once the time has passed or `woken` is set. With no `seconds`, only `woken` ends it."""
        woken = woken or asyncio.Event()
        loop = asyncio.get_running_loop()
        alarm = None if seconds is None else loop.call_later(seconds + _EARLY_SECONDS, woken.set)
        await woken.wait()
        if alarm is not None:
            alarm.cancel()
