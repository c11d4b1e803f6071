"""A player's statistics, added up one round at a time in a size that does not grow with the rounds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from baccarat.protocol.statistics import MAX_CHART_POINTS, BalancePoint, Run, SpotResults, Statistics
from baccarat.rules.bets import SPOTS, SettledBet, Spot


@dataclass(slots=True)
class _SpotTotals:
    won: int = 0
    lost: int = 0
    pushed: int = 0
    staked: int = 0
    net: int = 0
    expected: float = 0


class _Runs:
    """This follows results of one `sign`: the stretch that came to the most, and the most in a row."""

    def __init__(self, sign: int) -> None:
        self.longest_streak = 0
        self._sign = sign
        self._streak = self._rounds = self._gain = 0
        self._greatest = (0, 0, 0)

    def add(self, net: int, at: int) -> None:
        gain = net * self._sign
        if gain < 0:
            self._streak = 0
        elif gain:
            self._streak += 1
            self.longest_streak = max(self.longest_streak, self._streak)
        self._rounds += 1
        self._gain += gain
        if self._gain <= 0:
            self._rounds = self._gain = 0
        elif self._gain > self._greatest[0]:
            self._greatest = (self._gain, self._rounds, at)

    def greatest(self) -> Run | None:
        gain, rounds, at = self._greatest
        return Run(rounds=rounds, net=gain * self._sign, at=at) if gain else None


class Tally:
    """`version` is that of the wallet after the last round that was added."""

    def __init__(self) -> None:
        self.version = 0
        self._rounds = self._net = self._commission = self._at = self._balance = 0
        self._expected = 0.0
        self._spots = {spot: _SpotTotals() for spot in SPOTS}
        self._best, self._worst = _Runs(1), _Runs(-1)
        self._chart: list[BalancePoint] = []
        self._rounds_a_point = 1

    def add(
        self, version: int, at: int, balance: int, bets: Sequence[SettledBet], edges: Mapping[Spot, float]
    ) -> None:
        """Add the next round. `balance` is the one after it, and `edges` are those of its shoe's rules."""
        net = 0
        for bet in bets:
            result, expected = bet.returned - bet.stake, -bet.stake * edges[bet.spot]
            totals = self._spots[bet.spot]
            totals.won += result > 0
            totals.lost += result < 0
            totals.pushed += result == 0
            totals.staked += bet.stake
            totals.net += result
            totals.expected += expected
            self._expected += expected
            self._commission += bet.commission
            net += result
        if not self._rounds:
            self._chart.append(BalancePoint(rounds=0, at=at, balance=balance - net, net=0, expected=0))
        self.version, self._at, self._balance = version, at, balance
        self._rounds += 1
        self._net += net
        self._best.add(net, at)
        self._worst.add(net, at)
        if not self._rounds % self._rounds_a_point:
            self._chart.append(self._point())
            if len(self._chart) == MAX_CHART_POINTS:
                self._chart = self._chart[::2]
                self._rounds_a_point *= 2

    def statistics(self) -> Statistics:
        spots = [
            SpotResults(
                spot=spot,
                won=totals.won,
                lost=totals.lost,
                pushed=totals.pushed,
                staked=totals.staked,
                net=totals.net,
                expected=round(totals.expected),
            )
            for spot, totals in self._spots.items()
            if totals.staked
        ]
        latest = [self._point()] if self._rounds % self._rounds_a_point else []
        return Statistics(
            rounds=self._rounds,
            staked=sum(spot.staked for spot in spots),
            net=self._net,
            expected=round(self._expected),
            commission=self._commission,
            spots=spots,
            best_run=self._best.greatest(),
            worst_run=self._worst.greatest(),
            most_wins_in_a_row=self._best.longest_streak,
            most_losses_in_a_row=self._worst.longest_streak,
            chart=self._chart + latest,
        )

    def _point(self) -> BalancePoint:
        return BalancePoint(
            rounds=self._rounds,
            at=self._at,
            balance=self._balance,
            net=self._net,
            expected=round(self._expected),
        )
