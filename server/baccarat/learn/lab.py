"""The lab: small backtests of the built-in systems, with what it takes to draw them."""

from dataclasses import asdict
from itertools import count
from typing import NamedTuple

import numpy as np

from baccarat.odds.exact import exact_odds
from baccarat.protocol.lab import LAB_SESSIONS, Lab, Measured, Spread, SystemName, SystemResult
from baccarat.rules.bets import CHIP, Spot
from baccarat.strategy.backtests import run_backtest
from baccarat.strategy.choosing import DEFAULT_UNIT, BuiltIn
from baccarat.strategy.fast_systems import Numbers
from baccarat.strategy.summary import PERCENTILES, Backtest
from baccarat.strategy.terms import Terms

_MOST_MARKS = 100
_MOST_BARS = 30
_PATHS_SHOWN = 10


class _Traced(NamedTuple):
    """`balances` has a row for each mark and a column for each session."""

    result: Backtest
    balances: Numbers


class _Bars(NamedTuple):
    start: int
    width: int
    number: int


def lab(systems: tuple[SystemName, ...], spot: Spot, bankroll: int, hands: int, seed: int) -> Lab:
    terms = Terms(bankroll=bankroll, hands=hands)
    stride = -(-hands // _MOST_MARKS)
    traced = [_trace(BuiltIn(system, spot, DEFAULT_UNIT), terms, seed, stride) for system in systems]
    bars = _bars(np.concatenate([it.balances[-1] for it in traced]), bankroll)
    return Lab(
        spot=spot,
        bankroll=bankroll,
        hands=hands,
        seed=seed,
        sessions=LAB_SESSIONS,
        unit=DEFAULT_UNIT,
        min_bet=terms.min_bet,
        max_bet=terms.max_bet,
        house_edge=exact_odds(terms.rules).house_edge[spot],
        marks=[*range(0, hands, stride), hands],
        bars_from=bars.start,
        bar_width=bars.width,
        results=[_result(system, it, bars) for system, it in zip(systems, traced, strict=True)],
    )


def _trace(system: BuiltIn, terms: Terms, seed: int, stride: int) -> _Traced:
    # A ruined session has no later marks. They are filled in from its last, which is its lowest.
    balances = np.full((1 + -(-terms.hands // stride), LAB_SESSIONS), -1, np.int64)
    balances[0] = terms.bankroll

    def watch(sessions: Numbers, hands: Numbers, now: Numbers) -> None:
        balances[-(-hands // stride), sessions] = now

    result = run_backtest(system, terms, LAB_SESSIONS, seed, threads=1, watch=watch).result
    return _Traced(
        result, np.where(balances < 0, balances.min(0, where=balances >= 0, initial=terms.bankroll), balances)
    )


def _bars(endings: Numbers, bankroll: int) -> _Bars:
    """Return bars of a round width. One ends at the bankroll, so that none is both ahead and behind."""
    least, most = np.percentile(endings, [0.25, 99.75], method="inverted_cdf").tolist()
    below, above = max(1, bankroll - least), max(1, most - bankroll)
    widths = (digit * 10**power * CHIP for power in count(1) for digit in (1, 2, 5))
    width = next(width for width in widths if below + above <= width * _MOST_BARS)
    behind, ahead = -(-below // width), -(-above // width)
    return _Bars(bankroll - behind * width, width, behind + ahead)


def _result(system: SystemName, traced: _Traced, bars: _Bars) -> SystemResult:
    result, balances = traced
    assert result.loss_per_chip is not None
    fan = np.percentile(balances, PERCENTILES, axis=1, method="inverted_cdf").T.tolist()
    bar_of_session = np.clip((balances[-1] - bars.start - 1) // bars.width, 0, bars.number - 1)
    return SystemResult(
        system=system,
        ruined=Measured(**asdict(result.ruin_chance)),
        ahead=Measured(**asdict(result.ahead_chance)),
        loss_per_chip=Measured(**asdict(result.loss_per_chip)),
        wagered=round(result.wagered / result.sessions),
        net=round(result.net / result.sessions),
        deepest_fall=result.deepest_fall[50],
        fan=[Spread(**dict(zip(Spread.model_fields, row, strict=True))) for row in fan],
        paths=balances[:, :_PATHS_SHOWN].T.tolist(),
        endings=np.bincount(bar_of_session, minlength=bars.number).tolist(),
    )
