"""A tally against the same figures worked out the long way."""

from itertools import accumulate, groupby

from hypothesis import given
from hypothesis import strategies as st

from baccarat.game.statistics import Tally
from baccarat.protocol.statistics import MAX_CHART_POINTS
from baccarat.rules.bets import SettledBet

EDGES = {"player": 0.0125, "banker": 0.01, "tie": 0.14}


def tally_of(nets):
    tally = Tally()
    for number, (net, total) in enumerate(zip(nets, accumulate(nets), strict=True), 1):
        tally.add(number, number, 10**6 + total, [SettledBet("player", 800, 800 + net, 0)], EDGES)
    return tally.statistics()


def test_each_spot_has_its_own_results():
    tally = Tally()
    tally.add(3, 10, 1900, [SettledBet("banker", 1000, 1950, 50), SettledBet("tie", 100, 0, 0)], EDGES)
    tally.add(5, 20, 2700, [SettledBet("banker", 1000, 1000, 0), SettledBet("tie", 100, 900, 0)], EDGES)
    found = tally.statistics()
    assert (found.rounds, found.staked, found.net, found.expected, found.commission) == (
        2,
        2200,
        1650,
        -48,
        50,
    )
    assert [tuple(dict(spot).values()) for spot in found.spots] == [
        ("banker", 1, 0, 1, 2000, 950, -20),
        ("tie", 1, 1, 0, 200, 700, -28),
    ]
    assert [(point.balance, point.expected) for point in found.chart] == [(1050, 0), (1900, -24), (2700, -48)]


@given(st.lists(st.sampled_from([-800, -100, 0, 95, 800]), max_size=30))
def test_runs_are_the_best_and_worst_of_all_stretches(nets):
    found = tally_of(nets)
    stretches = [sum(nets[start:end]) for end in range(len(nets) + 1) for start in range(end + 1)]
    for run, extreme in ((found.best_run, max(stretches)), (found.worst_run, min(stretches))):
        assert (run.net if run else 0) == extreme
        assert not run or sum(nets[run.at - run.rounds : run.at]) == extreme
    streaks = [(won, len(list(alike))) for won, alike in groupby(net > 0 for net in nets if net)]
    assert found.most_wins_in_a_row == max((length for won, length in streaks if won), default=0)
    assert found.most_losses_in_a_row == max((length for won, length in streaks if not won), default=0)


def test_the_chart_spans_every_round_in_a_bounded_number_of_points():
    for rounds in (1, 238, 239, 240, 241, 477, 478, 5001):
        chart = tally_of([7] * rounds).chart
        assert min(rounds + 1, MAX_CHART_POINTS // 2) <= len(chart) <= MAX_CHART_POINTS
        assert (chart[0].rounds, chart[-1].rounds) == (0, rounds)
        assert [point.rounds for point in chart] == sorted({point.rounds for point in chart})
        assert all(point.balance == 10**6 + 7 * point.rounds for point in chart)
