import pytest

from baccarat.game.bets import MAX_BALANCE_TO_BET, NO_BET, Placed, RoundTerms, judge_bet
from baccarat.protocol.socket import Bet

OPEN = RoundTerms(True, ["player", "banker", "tie", "panda_8"], 200, 60_000, 2000)
CLOSED = OPEN._replace(is_open=False)
BEFORE = Placed(3, {"player": 500}, 500)


def judge(stakes, revision=4, terms=OPEN, before=BEFORE, balance=99_500, barred=False):
    return judge_bet(
        Bet(type="bet", round="r", revision=revision, stakes=stakes), terms, before, balance, barred
    )


@pytest.mark.parametrize(
    ("code", "stakes", "facts"),
    [
        ("not_signed_in", {"nope": -1}, {"barred": True, "terms": None}),
        ("betting_closed", {"player": 500}, {"revision": 3, "terms": None}),
        ("betting_closed", {"nope": -1}, {"revision": 3, "terms": CLOSED}),
        ("stale", {"nope": -1}, {"revision": 3}),
        ("stale", {"player": 500}, {"revision": 2}),
        ("stale", {"player": 500.0}, {"revision": 3}),
        ("stale", {}, {"revision": 0, "before": NO_BET}),
        ("unknown_spot", {"tie": -1, "lucky_6": 200}, {}),
        *(
            ("invalid_stake", {"tie": 100, "banker": stake}, {})
            for stake in (-100, 250, 200.0, 0.0, "200", True, False, None, [200], {})
        ),
        ("below_minimum", {"banker": 10**30, "tie": 100}, {}),
        ("above_maximum", {"banker": 60_100}, {"balance": 0}),
        ("above_maximum", {"panda_8": 2100}, {}),
        ("above_maximum", {"tie": 200}, {"balance": MAX_BALANCE_TO_BET + 1}),
        ("insufficient_funds", {"banker": 60_000, "tie": 40_100}, {}),
        ("insufficient_funds", {}, {"balance": None}),
    ],
)
def test_the_first_rule_that_a_bet_breaks_gives_its_code(code, stakes, facts):
    assert judge(stakes, **facts).code == code


def test_a_bet_may_spend_the_stakes_that_it_replaces_and_is_kept_in_the_tables_order():
    placed = judge({"tie": 38_000, "panda_8": 2000, "player": 0, "banker": 60_000})
    assert list(placed.stakes.items()) == [("banker", 60_000), ("tie", 38_000), ("panda_8", 2000)]
    assert (placed.revision, placed.total) == (4, 100_000)


def test_a_repeat_is_accepted_even_after_the_close():
    assert judge({"player": 500, "tie": 0}, 3, CLOSED) is BEFORE


def test_any_balance_may_take_its_bet_back():
    assert judge({}, balance=MAX_BALANCE_TO_BET + 1) == judge({}, balance=0) == Placed(4, {}, 0)
