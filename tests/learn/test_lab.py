from typing import get_args

import pytest

import baccarat
from baccarat.api.routes.lab import LAB_RUNS_PER_MINUTE
from baccarat.learn.lab import lab
from baccarat.protocol.lab import SystemName
from baccarat.strategy.fast_systems import FAST_SYSTEMS
from baccarat.strategy.systems import SYSTEMS


def test_it_offers_every_built_in():
    assert list(get_args(SystemName)) == list(SYSTEMS) == list(FAST_SYSTEMS)


@pytest.mark.parametrize(
    ("spot", "bankroll", "hands"), [("banker", 100_000, 205), ("dragon_7", 1000, 40), ("tie", 12_345, 1)]
)
def test_its_pictures_agree_with_the_backtest(spot, bankroll, hands):
    found = lab(("martingale", "flat"), spot, bankroll, hands, 9)
    assert (found.marks[0], found.marks[-1]) == (0, hands)
    for result in found.results:
        same = baccarat.backtest(
            result.system, spot=spot, bankroll=bankroll, hands=hands, sessions=2000, seed=9
        )
        assert list(dict(result.fan[-1]).values()) == list(same.final_bankroll.values())
        assert set(dict(result.fan[0]).values()) == {bankroll}
        assert {len(result.fan), *map(len, result.paths)} == {len(found.marks)}
        assert sum(result.endings) == 2000
        assert sum(result.endings[(bankroll - found.bars_from) // found.bar_width :]) == same.ahead
        assert (result.ruined.value, found.house_edge) == (same.ruined / 2000, same.house_edge)


def test_a_path_is_a_sessions_balance_at_each_mark():
    balances = []

    def flat(view):
        balances.append(view.balance)
        return {"banker": 1000}

    found = lab(("flat",), "banker", 10**6, 300, 4)
    baccarat.backtest(flat, bankroll=10**6, hands=301, sessions=1, seed=4)
    assert found.results[0].paths[0] == [balances[mark] for mark in found.marks]


def test_the_route_runs_only_built_ins_within_its_bounds(server):
    for query in (
        "",
        "system=os.py:system",
        "system=flat&" * 3,
        "system=flat&hands=1001",
        "system=flat&bankroll=0",
    ):
        assert server.get(f"/api/lab?{query}").status_code == 422
    answers = [server.get("/api/lab?system=paroli&hands=5") for _ in range(LAB_RUNS_PER_MINUTE + 1)]
    assert answers[0].json() == lab(("paroli",), "banker", 100_000, 5, 1).model_dump()
    assert [answer.status_code for answer in answers[-2:]] == [200, 429]
