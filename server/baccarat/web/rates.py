"""How often things may be done. Each node counts for itself."""

from limits import RateLimitItem, RateLimitItemPerMinute, RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from baccarat.errors import Refused

# For one player, and then for a whole table, in ten seconds.
_SPEECH = {
    "chat": (RateLimitItemPerSecond(5, 10), RateLimitItemPerSecond(30, 10)),
    "reactions": (RateLimitItemPerSecond(10, 10), RateLimitItemPerSecond(40, 10)),
}


class Rates:
    def __init__(self) -> None:
        self._windows = MovingWindowRateLimiter(MemoryStorage())

    def per_minute(self, what: str, most: int, who: str) -> None:
        self._count(
            RateLimitItemPerMinute(most), f"Too many {what}: the limit is {most} a minute.", what, who
        )

    def speak(self, how: str, table: str, player: str) -> None:
        own, shared = _SPEECH[how]
        self._count(own, f"Slow down: the limit for {how} is {own.amount} in ten seconds.", how, player)
        self._count(shared, f"The table is busy: it takes {shared.amount} in ten seconds.", how, table)

    def _count(self, limit: RateLimitItem, message: str, *identity: str) -> None:
        if not self._windows.hit(limit, *identity):
            raise Refused("rate_limited", message, 429)
