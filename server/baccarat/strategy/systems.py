"""The built-in betting systems, as ordinary strategies. `fast_systems.py` is held to these."""

from collections import deque

from baccarat.rules.bets import CHIP
from baccarat.strategy.view import View

PAROLI_WINS = 3
FIRST_LINE = (1, 2, 3, 4)
ONE_THREE_TWO_SIX = (1, 3, 2, 6)


def _fibonacci(count: int) -> tuple[int, ...]:
    numbers = [1, 1]
    while len(numbers) < count:
        numbers.append(numbers[-1] + numbers[-2])
    return tuple(numbers)


# The last of these is above any table's maximum, so it stands for every later one.
FIBONACCI = _fibonacci(70)


class System:
    """One session of a system. Call it once before each round, since it moves on by `view.last`.

    It stakes what the system calls for, cut down to the maximum and to the whole chips that it has. After
    a push, or a round without its bet, it asks for the same again. `unit` must meet the table's minimum.
    """

    def __init__(self, spot: str, unit: int) -> None:
        self.spot, self.unit = spot, unit
        self.wanted = unit
        self.step = 0

    def __call__(self, view: View) -> dict[str, int]:
        bet = view.last.get(self.spot)
        if bet and bet.returned != bet.stake:
            self.wanted = self.after(bet.returned > bet.stake, bet.stake)
        if view.balance < view.min_bet:
            return {}
        return {self.spot: min(self.wanted, view.maximum(self.spot), view.balance // CHIP * CHIP)}

    def after(self, won: bool, stake: int) -> int:
        """Move on from a win or a loss of `stake`, and return the stake that the system calls for next."""
        raise NotImplementedError


class Flat(System):
    def after(self, won: bool, stake: int) -> int:
        return self.unit


class Martingale(System):
    def after(self, won: bool, stake: int) -> int:
        return self.unit if won else 2 * stake


class Paroli(System):
    def after(self, won: bool, stake: int) -> int:
        self.step = (self.step + 1) % PAROLI_WINS if won else 0
        return 2 * stake if self.step else self.unit


class Dalembert(System):
    def after(self, won: bool, stake: int) -> int:
        return max(self.unit, self.wanted - self.unit) if won else self.wanted + self.unit


class Fibonacci(System):
    def after(self, won: bool, stake: int) -> int:
        self.step = max(0, self.step - 2) if won else self.step + 1
        return self.unit * FIBONACCI[min(self.step, len(FIBONACCI) - 1)]


class Labouchere(System):
    def __init__(self, spot: str, unit: int) -> None:
        super().__init__(spot, unit)
        self.line = deque(FIRST_LINE)
        self.wanted = unit * self._ends()

    def after(self, won: bool, stake: int) -> int:
        if not won:
            self.line.append(self._ends())
        elif len(self.line) > 2:
            self.line.popleft()
            self.line.pop()
        else:
            self.line = deque(FIRST_LINE)
        return self.unit * self._ends()

    def _ends(self) -> int:
        return self.line[0] + self.line[-1] if len(self.line) > 1 else self.line[0]


class OneThreeTwoSix(System):
    def after(self, won: bool, stake: int) -> int:
        self.step = (self.step + 1) % len(ONE_THREE_TWO_SIX) if won else 0
        return self.unit * ONE_THREE_TWO_SIX[self.step]


SYSTEMS: dict[str, type[System]] = {
    "flat": Flat,
    "martingale": Martingale,
    "paroli": Paroli,
    "dalembert": Dalembert,
    "fibonacci": Fibonacci,
    "labouchere": Labouchere,
    "1-3-2-6": OneThreeTwoSix,
}
