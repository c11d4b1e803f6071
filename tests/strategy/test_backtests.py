import gc
import sys
import tracemalloc
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import count
from types import FunctionType, ModuleType

import numpy as np
import pytest

import baccarat
from baccarat import Card, InputError, Rules
from baccarat.config import TableSettings
from baccarat.rules.bets import SIDE_SPOTS, SPOTS, VARIANTS, settle
from baccarat.rules.cards import DECK
from baccarat.rules.shoe import burn_size, play_shoe
from baccarat.strategy.backtests import run_backtest
from baccarat.strategy.choosing import BuiltIn, Own
from baccarat.strategy.shoes import CARD_OF_CODE, Shoes
from baccarat.strategy.summary import chance, total
from baccarat.strategy.systems import SYSTEMS
from baccarat.strategy.terms import Ending, Terms
from baccarat.strategy.view import count_unseen


def cards_of(seed, rules, session, number):
    return CARD_OF_CODE[Shoes(seed, rules).shuffled(np.array([session]), number)[0]].tolist()


def test_a_shuffle_is_whole_even_and_its_own():
    shoes = Shoes(1, Rules())
    cards = shoes.shuffled(np.arange(20_000) // 4, np.arange(20_000) % 4)
    assert (np.sort(cards, axis=1) == np.sort(cards[0])).all()
    assert Counter(CARD_OF_CODE[cards[0]]) == dict.fromkeys(DECK, 8)
    assert len(np.unique(cards[:, :12], axis=0)) == len(cards)
    for place in (0, 1, 207, 415):
        counts = np.unique(cards[:, place], return_counts=True)[1]
        # A chi-squared of 51 degrees of freedom is above 100 once in 20,000 times.
        assert len(counts) == 52 and ((counts - counts.mean()) ** 2 / counts.mean()).sum() < 100
    assert (shoes.shuffled(np.array([77]), 3) == cards[77 * 4 + 3]).all()


@pytest.mark.parametrize("variant", VARIANTS)
def test_views_and_pays_are_those_of_the_rules(variant):
    rules = Rules(decks=6, cut_card=30, variant=variant, commission_bp=275, side_bets=SIDE_SPOTS)
    views = []

    def everything(view):
        views.append(view)
        return dict.fromkeys(SPOTS, 700)

    run_backtest(Own("", everything), Terms(rules, bankroll=10**8, hands=400), 2, seed=3)
    for session in range(2):
        expected, last, balance = [], {}, 10**8
        for number in range(8):
            cards, coups = cards_of(3, rules, session, number), ()
            assert burn_size(cards[0]) == next(play_shoe(cards, 30))[0]
            for position, coup in play_shoe(cards, rules.cut_card):
                expected.append((balance, coups, count_unseen(6, cards[:position]), last))
                coups += (coup,)
                last = {spot: settle(spot, 700, coup, rules) for spot in SPOTS}
                balance += sum(bet.returned - 700 for bet in last.values())
        seen = [(it.balance, it.coups, it.unseen, it.last) for it in views[400 * session :][:400]]
        assert seen == expected[:400]
    table = TableSettings(
        id="main", decks=6, cut_card=30, variant=variant, commission_percent=2.75, side_bets=list(SIDE_SPOTS)
    )
    assert {view.rules for view in views} == {table.rules}


def test_a_view_leads_to_no_card_that_is_still_to_come():
    def search(view):
        found, waiting = {}, [view]
        while waiting:
            if id(item := waiting.pop()) not in found and not isinstance(item, type | ModuleType):
                found[id(item)] = item
                waiting += gc.get_referents(item)
        assert not any(isinstance(it, list | np.ndarray | FunctionType) for it in found.values())
        counts = bytes(view.unseen.values())
        assert [it.rstrip(b"\0") for it in found.values() if isinstance(it, bytes)] == [counts]
        shown = {card for coup in view.coups for card in coup.cards}
        assert {it for it in found.values() if isinstance(it, Card)} == shown
        return {"tie": 100}

    assert baccarat.backtest(search, sessions=2, hands=6, seed=1).hands == 12


TERMS = [
    ("banker", 1000, Terms()),
    ("banker", 300, Terms(Rules(commission_bp=275), bankroll=9950, min_bet=200, max_bet=2000)),
    ("banker", 100, Terms(Rules(variant="no_commission"), stop_win=1500, stop_loss=4000)),
    ("banker", 100, Terms(Rules(variant="ez", decks=6, cut_card=100), bankroll=10**9, max_bet=10**7)),
    ("tie", 100, Terms(Rules(tie_pays=9), bankroll=10**7, max_bet=10**4)),
    ("tie", 500, Terms(bankroll=4000)),
    ("perfect_pair", 100, Terms(max_side_bet=700)),
    ("player_bonus", 900, Terms(max_side_bet=800)),
]


@pytest.mark.parametrize("name", SYSTEMS)
def test_a_fast_built_in_stakes_as_its_plain_form_does(name):
    for spot, unit, terms in TERMS:
        fast, plain = [{} for _ in range(16)], []

        def watch(sessions, hands, balances, fast=fast):
            for session, hand, balance in zip(sessions, hands.tolist(), balances.tolist(), strict=True):
                fast[session][hand] = balance

        class Watched(SYSTEMS[name]):
            def __init__(self, spot=spot, unit=unit, plain=plain):
                super().__init__(spot, unit)
                plain.append([])

            def __call__(self, view, plain=plain):
                plain[-1].append(view.balance)
                return super().__call__(view)

        opened = replace(terms, rules=replace(terms.rules, side_bets=(spot,) * (spot in SIDE_SPOTS)))
        quick = run_backtest(BuiltIn(name, spot, unit), terms, 16, seed=5, watch=watch)
        slow = run_backtest(Own(name, Watched), opened, 16, seed=5)
        assert quick.rows.tolist() == slow.rows.tolist(), (spot, terms)
        # The same balance after every hand, on the same cards, means the same stake on it.
        assert [list(path.values())[:-1] for path in fast] == [path[1:] for path in plain]
        assert quick.result == slow.result


def test_a_seed_repeats_a_run_on_any_number_of_threads():
    def rows(sessions, seed, threads):
        system = BuiltIn("paroli", "banker", 1000)
        return run_backtest(system, Terms(hands=10), sessions, seed, threads=threads).rows

    alone = rows(20_000, 7, 1)
    assert (alone == rows(20_000, 7, 3)).all()
    assert (alone[:, :5] == rows(5, 7, 1)).all()
    assert (alone != rows(20_000, 8, 1)).any()


@pytest.mark.parametrize(("spot", "spread"), [("banker", 0.93), ("player", 0.96), ("player_pair", 3.2)])
def test_flat_betting_loses_the_exact_edge(spot, spread):
    found = baccarat.backtest("flat", spot=spot, bankroll=10**7, sessions=20_000, seed=2)
    edge, error = baccarat.exact_odds().house_edge[spot], spread / found.hands**0.5
    assert (found.hands, found.wagered, found.house_edge) == (4_000_000, 4 * 10**9, edge)
    assert abs(-found.net / found.wagered - edge) < 3.5 * error
    assert found.loss_per_chip.high - found.loss_per_chip.value == pytest.approx(1.96 * error, rel=0.05)


def test_martingale_is_ruined_as_often_as_a_calculation_says():
    odds = baccarat.exact_odds().chances

    @cache
    def ruin(chips, wanted, hands):
        if chips == 0 or hands == 0:
            return float(chips == 0)
        stake = min(wanted, 16, chips)
        return (
            odds["player"] * ruin(chips + stake, 1, hands - 1)
            + odds["banker"] * ruin(chips - stake, 2 * stake, hands - 1)
            + odds["tie"] * ruin(chips, wanted, hands - 1)
        )

    found = baccarat.backtest(
        "martingale", spot="player", unit=100, bankroll=4000, max_bet=1600, hands=60, sessions=60_000, seed=4
    )
    exact = ruin(40, 1, 60)
    assert abs(found.ruined / 60_000 - exact) < 3.5 * (exact * (1 - exact) / 60_000) ** 0.5


@pytest.mark.parametrize("sessions", [3, 300])
def test_progress_adds_up_to_the_sessions(sessions):
    told = []
    run_backtest(BuiltIn("martingale", "tie", 1000), Terms(), sessions, 1, progress=told.append)
    assert sum(told) == pytest.approx(sessions) and len(told) >= 3


def test_how_sessions_end():
    def rows(strategy, **terms):
        return run_backtest(Own("", strategy), Terms(**terms), 40, seed=1).rows

    hands, _, balance, fall, ending = rows(lambda view: {"player": 1000}, stop_win=2000, stop_loss=3000)
    assert set(zip(balance, ending, strict=True)) == {(102_000, Ending.stop_win), (97_000, Ending.stop_loss)}
    assert set(fall[ending == Ending.stop_loss]) == {3000, 4000}
    _, _, balance, _, ending = rows(lambda view: {"player": 100}, bankroll=150, hands=1)
    assert set(balance[ending == Ending.ruined]) == {50} and 50 not in balance[ending == Ending.played]
    hands, wagered, _, _, ending = rows(lambda view: {} if len(view.coups) < 3 else None)
    assert (set(hands), set(wagered), set(ending)) == ({3}, {0}, {Ending.left})
    idle = baccarat.backtest(lambda view: {"tie": 0}, sessions=2)
    assert (idle.hands, idle.ahead, idle.loss_per_chip, idle.house_edge) == (400, 0, None, None)


def test_a_class_gets_an_instance_for_each_session():
    class Twice:
        bets = 0

        def __call__(self, view):
            self.bets += 1
            return {"tie": np.int64(100)} if self.bets <= 2 else None

    assert baccarat.backtest(Twice, sessions=5).wagered == 1000


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"banker": 10}, "whole chips"),
        ({"banker": -200}, "whole chips"),
        ({"banker": 200.0}, "integer"),
        ({"banker": True}, "integer"),
        ({"banker": 100}, "below the minimum"),
        ({"banker": 50_100}, "above the maximum"),
        ({"banker": 10**5000}, "above the maximum"),
        ({"banker": 50_000, "player": 50_000, "tie": 50_000}, "more than its balance"),
        ({"Banker": 200}, "not a spot"),
        ({"lucky_6": 200}, "not open"),
        ("banker", "must return a dict"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refused_stake_stops_the_run_at_its_line(answer, cause):
    def strategy(view):
        view.balance = view.max_bet = 10**9
        if len(view.coups) == 30:
            return answer
        return {"banker": 200}

    line = strategy.__code__.co_firstlineno + 3
    with pytest.raises(InputError, match=rf"session 1, hand 31: .*{cause}.*\n.*line {line}: return answer"):
        baccarat.backtest(strategy, min_bet=200, seed=1)


def test_an_exception_stops_the_run_at_its_line():
    sessions = []

    class Faulty:
        def __init__(self):
            sessions.append(self)

        def __call__(self, view):
            return {"banker": 100 * (1 // (len(view.coups) + len(sessions) != 7 or len(sessions) < 3))}

    with pytest.raises(InputError, match=r"session 3, hand 5: .*ZeroDivisionError.*\n.*py, line") as caught:
        baccarat.backtest(Faulty)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


@pytest.mark.parametrize(
    ("keywords", "error", "cause"),
    [
        ({"unit": 10}, InputError, "whole chip"),
        ({"unit": 10.0}, TypeError, "unit"),
        ({"min_bet": 2500}, InputError, "the unit, to meet the minimum"),
        ({"max_bet": 0}, InputError, "maximum bet"),
        ({"bankroll": 99}, InputError, "bankroll"),
        ({"bankroll": 10**400}, InputError, "limit"),
        ({"max_bet": 10**14, "hands": 10**6}, InputError, "limit"),
        ({"hands": 0}, InputError, "hands"),
        ({"sessions": 0}, InputError, "sessions"),
        ({"seed": -1}, InputError, "seed"),
        ({"stop_loss": -100}, InputError, "stop-loss"),
        ({"spot": "dragon"}, InputError, "not a spot"),
        ({"decks": 1}, InputError, "decks"),
        ({"log": 3}, TypeError, "path"),
    ],
)
def test_a_bad_keyword_is_named(keywords, error, cause):
    with pytest.raises(error, match=cause):
        baccarat.backtest("flat", **keywords)


def test_a_built_ins_memory_does_not_grow_with_the_hands():
    def peak(hands):
        tracemalloc.start()
        baccarat.backtest("labouchere", spot="tie", bankroll=10**12, hands=hands, sessions=200, seed=1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(1)
    assert peak(900) < peak(300) + 100_000


def test_a_users_strategy_takes_no_more_memory_as_it_goes_on():
    blocks, stakes = [], count(100, 100)

    def never_the_same_stake(view):
        if not view.coups:
            blocks.append(sys.getallocatedblocks())
        return {"banker": next(stakes)}

    baccarat.backtest(never_the_same_stake, bankroll=10**13, max_bet=10**8, hands=80_000, sessions=1, seed=1)
    assert max(blocks[500:]) < max(blocks[:500]) + 10_000


def test_bounds_and_large_totals():
    none, some = chance(0, 100), chance(30, 100)
    assert (none.low, round(none.high, 4), round(some.low, 4), round(some.high, 4)) == (
        0,
        0.037,
        0.2189,
        0.3958,
    )
    assert total(np.full(1000, 2**62)) == 1000 * 2**62
