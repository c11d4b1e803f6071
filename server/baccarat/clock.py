"""The server's clock."""

import time


def now_ms() -> int:
    return time.time_ns() // 1_000_000


class Stopwatch:
    """Counts on from one reading of the clock, however the clock is set afterwards."""

    def __init__(self) -> None:
        self.start()

    def start(self, not_before: int = 0) -> int:
        """Read the clock afresh, and return the reading."""
        self._reading = max(now_ms(), not_before)
        self._read_at = time.monotonic_ns()
        return self._reading

    def now_ms(self) -> int:
        return self._reading + (time.monotonic_ns() - self._read_at) // 1_000_000
