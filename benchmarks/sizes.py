"""How much work each benchmark does."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Sizes:
    """With `hurry`, players bet at once and ask for the deal, so that nothing depends on the clock."""

    repeats: int = 5
    watchers: int = 10_000
    events: int = 16
    event_seconds: float = 0.3
    bettors: int = 200
    betting_seconds: float = 3
    bets_settled: int = 10_000
    shoes: int = 500_000
    backtest_hands: int = 100_000_000
    players: int = 10_000
    rounds: int = 20
    tables: int = 1000
    entrants: int = 1000
    stored_rounds: int = 1_000_000
    churned_rounds: int = 5000
    idle_seconds: float = 4
    slow_phone: bool = True
    installs_release: bool = True
    hurry: bool = False
    clock: dict[str, float] = field(default_factory=dict)


# A window that only the Deal button closes, and next to no pauses.
QUICK_CLOCK = {"betting_seconds": 3600, "card_seconds": 0, "result_seconds": 0, "shuffle_seconds": 0.2}

FULL = Sizes()
TINY = Sizes(
    repeats=1,
    watchers=100,
    events=3,
    event_seconds=0.02,
    bettors=5,
    betting_seconds=0.1,
    bets_settled=50,
    shoes=200,
    backtest_hands=20_000,
    players=20,
    rounds=4,
    tables=3,
    entrants=20,
    stored_rounds=2000,
    churned_rounds=10,
    idle_seconds=0.1,
    slow_phone=False,
    installs_release=False,
    hurry=True,
    clock=QUICK_CLOCK,
)
