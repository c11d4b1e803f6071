"""How often things may be done. Each node counts for itself."""

import time
from bisect import bisect_right
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable
from typing import NamedTuple

from baccarat.errors import Refused
from baccarat.shares import has_room

MAX_KEYS = 200_000

# Each pair is one player's limit and a whole table's, for ten seconds.
_SPEECH = {"chat": (5, 40), "reactions": (10, 60)}


class Rate(NamedTuple):
    """What `key` names may happen `most` times in any `seconds`, and is then refused with `refusal`."""

    key: Hashable
    most: int
    seconds: int
    refusal: str


def a_minute(what: str, most: int, *who: Hashable) -> Rate:
    return Rate((what, *who), most, 60, f"Too many {what}: the limit is {most} a minute.")


def too_many(message: str) -> Refused:
    return Refused("rate_limited", message, 429)


class Rates:
    """Counts are kept in moving windows, on a clock that cannot be set. An empty window is forgotten."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        # Each length of window maps its keys to their times. The key that has been quiet longest is first.
        self._windows: defaultdict[int, OrderedDict[Hashable, list[float]]] = defaultdict(OrderedDict)

    def __len__(self) -> int:
        return sum(map(len, self._windows.values()))

    def used(self, rate: Rate) -> int:
        times = self._windows[rate.seconds].get(rate.key, ())
        return len(times) - bisect_right(times, self._clock() - rate.seconds)

    def take(self, *rates: Rate) -> None:
        """Count one against all of `rates`, or against none, so that what is refused uses up nobody's."""
        for rate in rates:
            if self.used(rate) >= rate.most:
                raise too_many(rate.refusal)
        now = self._clock()
        for key, _, seconds, _ in rates:
            window = self._windows[seconds]
            times = window.setdefault(key, [])
            window.move_to_end(key)
            times.append(now)
            # Old times go once they are half of the list, so that a long list is seldom moved.
            if times[len(times) // 2] <= now - seconds:
                del times[: len(times) // 2 + 1]
            if len(window) > MAX_KEYS:
                window.popitem(last=False)

    def forget_the_quiet(self) -> None:
        now = self._clock()
        for seconds, window in self._windows.items():
            while window and next(iter(window.values()))[-1] <= now - seconds:
                window.popitem(last=False)

    def per_minute(self, what: str, most: int, who: str) -> None:
        self.take(a_minute(what, most, who))

    def speak(self, how: str, table: str, player: str, address: str) -> None:
        own, shared = _SPEECH[how]
        busy = f"The table is busy: it takes {shared} in ten seconds, and keeps some for other addresses."
        at_table = Rate((how, "table", table), shared, 10, busy)
        from_address = at_table._replace(key=(how, table, "address", address))
        if not has_room(self.used(from_address), shared - self.used(at_table)):
            raise too_many(busy)
        slow_down = f"Slow down: the limit for {how} is {own} in ten seconds."
        self.take(Rate((how, player), own, 10, slow_down), at_table, from_address)
