"""Lets a crowd through a few at a time, so that the event loop's timers run in between."""

import asyncio
from collections import deque
from collections.abc import Callable

AT_ONCE = 25


class Turnstile:
    """At most `AT_ONCE` pass in one turn of the event loop, in the order that they came."""

    def __init__(self) -> None:
        self._places = AT_ONCE
        self._waiting: deque[Callable[[], object]] = deque()

    def passes(self) -> bool:
        """Take a place in this turn, if there is one."""
        if not self._places:
            return False
        self._places -= 1
        if not self._places:
            asyncio.get_running_loop().call_soon(self._next_turn)
        return True

    def admit(self, go_on: Callable[[], object]) -> None:
        """Call `go_on` at once if this turn has a place, and otherwise in a later turn."""
        if self.passes():
            go_on()
        else:
            self._waiting.append(go_on)

    def _next_turn(self) -> None:
        self._places = AT_ONCE
        while self._waiting and self.passes():
            # Each has a callback of its own, so that one's failure stops no other.
            asyncio.get_running_loop().call_soon(self._waiting.popleft())
