import pytest

from baccarat.rules.bets import Rules, SettledBet
from baccarat.strategy.systems import SYSTEMS
from baccarat.strategy.view import View, count_unseen


def stakes_through(name, results, *, balance=10**6, max_bet=10**6, spot="player"):
    """Return the chips staked before each of `results` (win, loss, push or no bet), and after the last."""
    system, last, staked = SYSTEMS[name](spot, 100), {}, []
    for result in results + "-":
        view = View(balance, 100, max_bet, 300, Rules(), (), count_unseen(8, ()), last)
        stake = system(view)[spot]
        staked.append(stake // 100)
        last = {} if result == "-" else {spot: SettledBet(spot, stake, stake * "LPW".index(result), 0)}
    return staked


@pytest.mark.parametrize(
    ("name", "results", "stakes"),
    [
        ("flat", "WLP", [1, 1, 1, 1]),
        ("martingale", "LLP-LWL", [1, 2, 4, 4, 4, 8, 1, 2]),
        ("paroli", "WWPWWWWWLW", [1, 2, 4, 4, 1, 2, 4, 1, 2, 1, 2]),
        ("dalembert", "WLLPWWW", [1, 1, 2, 3, 3, 2, 1, 1]),
        ("fibonacci", "LLLLLWPWWL", [1, 1, 2, 3, 5, 8, 3, 3, 1, 1, 1]),
        ("labouchere", "LWWLPLWWW", [5, 6, 6, 3, 6, 6, 9, 3, 5, 5]),
        ("1-3-2-6", "WWPWWWL", [1, 3, 2, 2, 6, 1, 3, 1]),
    ],
)
def test_a_system_follows_its_progression(name, results, stakes):
    assert stakes_through(name, results) == stakes


def test_a_stake_is_cut_to_the_maximum_and_to_whole_chips():
    assert stakes_through("martingale", "LLLL", max_bet=500) == [1, 2, 4, 5, 5]
    assert stakes_through("martingale", "LLL", spot="lucky_6") == [1, 2, 3, 3]
    assert stakes_through("martingale", "LLL", balance=395) == [1, 2, 3, 3]


def test_a_cut_stake_does_not_hold_back_a_count_of_units():
    assert stakes_through("dalembert", "LLLWWW", max_bet=200) == [1, 2, 2, 2, 2, 2, 1]
