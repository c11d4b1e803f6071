from itertools import product

import pytest

from baccarat.learn.chart import chart
from baccarat.learn.drill import drill
from baccarat.learn.lesson import lesson
from baccarat.learn.long_run import long_run
from baccarat.learn.pays import spot_sheets
from baccarat.learn.practice import deal_practice_shoe
from baccarat.odds.simulation import simulate
from baccarat.rules.bets import SIDE_SPOTS, VARIANTS, Rules


def test_the_chart_is_the_printed_one():
    rows = [
        "".join("D" if draws else "." for draws in [*row.against, row.player_stood]) for row in chart().banker
    ]
    assert rows == [
        "DDDDDDDDDDD",
        "DDDDDDDDDDD",
        "DDDDDDDDDDD",
        "DDDDDDDD.DD",
        "..DDDDDD..D",
        "....DDDD..D",
        "......DD...",
        "...........",
    ]
    assert chart().player_draws == [True] * 6 + [False] * 2
    assert chart().naturals == [8, 9]


def test_the_lesson_takes_the_first_hand_of_each_kind_from_its_shoe():
    taught = lesson()
    burn, coups = deal_practice_shoe(taught.seed)
    shapes = ["natural" if coup.natural else (len(coup.player), len(coup.banker)) for coup in coups]

    assert taught.burn == [str(card) for card in burn]
    assert taught.story.number == 1 + min(shapes.index((3, 2)), shapes.index((3, 3)))
    assert taught.natural.number == 1 + shapes.index("natural")
    assert taught.player_stands.number == 1 + shapes.index((2, 3))
    for hand in (taught.story, taught.natural, taught.player_stands):
        assert [dealt.card for dealt in hand.cards] == [str(card) for card in coups[hand.number - 1].cards]


def test_the_story_turns_on_players_third_card():
    row = chart().banker[lesson().story.calls[1].total]
    assert set(row.against) == {True, False}


def test_the_lessons_payouts():
    taught = lesson()
    returned = {winner: [bet.returned for bet in bets] for winner, bets in taught.settled.items()}
    assert returned == {"player": [20_000, 0, 0], "banker": [0, 19_500, 0], "tie": [10_000, 10_000, 90_000]}
    assert taught.even_banker_edge == pytest.approx(-0.012351, abs=1e-6)
    assert taught.tie_edges == pytest.approx({8: 0.143596, 9: 0.048440}, abs=1e-6)


def test_the_long_run_is_what_the_command_gives_for_its_seed():
    run = long_run()
    assert {row.winner: row.wins for row in run.rows} == simulate(50_000, seed=run.seed).wins
    assert (run.points[0].shoes, run.points[-1].shoes, run.points[-1].hands) == (1, 50_000, run.hands)
    assert dict(run.points[-1].shares) == {row.winner: row.simulated for row in run.rows}
    assert all(abs(row.gap) < row.allowed for row in run.rows)


def pays(**rules):
    return {
        sheet.spot: [
            (line.margin or line.case, line.wins, line.to, line.commission_bp) for line in sheet.pays
        ]
        for sheet in spot_sheets(Rules(**rules))
    }


def test_a_sheet_lists_every_pay():
    bonus = [("natural", 1), (4, 1), (5, 2), (6, 4), (7, 6), (8, 10), (9, 30), ("natural_tie", 0)]
    listed = pays(side_bets=SIDE_SPOTS, tie_pays=9)
    assert {spot: [line[:2] for line in lines] for spot, lines in listed.items()} == {
        "player": [("win", 1), ("tie", 0)],
        "banker": [("win", 1), ("tie", 0)],
        "tie": [("win", 9)],
        "player_pair": [("win", 11)],
        "banker_pair": [("win", 11)],
        "either_pair": [("win", 5)],
        "perfect_pair": [("one_hand", 25), ("both_hands", 200)],
        "player_bonus": bonus,
        "banker_bonus": bonus,
        "lucky_6": [("two_cards", 12), ("three_cards", 20)],
        "dragon_7": [("win", 40)],
        "panda_8": [("win", 25)],
    }


def test_bankers_pays_follow_the_variant():
    tie = ("tie", 0, 1, 0)
    assert [pays(variant=variant, commission_bp=275)["banker"] for variant in VARIANTS] == [
        [("win", 1, 1, 275), tie],
        [("win", 1, 1, 0), ("six", 1, 2, 0), tie],
        [("win", 1, 1, 0), ("three_card_seven", 0, 1, 0), tie],
    ]


def test_a_drills_answers_agree_with_its_cards():
    deals = drill("a seed").deals
    for deal in deals:
        held = [dealt.hand for dealt in deal.cards]
        assert [(r.hand, r.draws) for r in deal.rulings] == [
            (h, held.count(h) == 3) for h in ("player", "banker")
        ]
        stake = deal.bet.stake
        won = {"player": stake, "banker": stake * 95 // 100, "tie": 8 * stake}[deal.winner]
        assert deal.net == (won if deal.bet.spot == deal.winner else 0 if deal.winner == "tie" else -stake)
        assert deal.net_choices.count(deal.net) == 1
    assert {(d.bet.spot, d.winner) for d in deals} >= set(product(["player", "banker"], repeat=2))


def test_a_drills_seed_repeats_it():
    assert drill("one") == drill("one")
    assert drill("one").deals != drill("two").deals


def test_the_hard_drill_has_every_call_that_turns_on_players_third_card():
    deals = [deal for seed in "abcdefghij" for deal in drill(seed, "hard").deals]
    asked = {(deal.rulings[1].because.total, deal.rulings[1].because.player_third) for deal in deals}
    assert asked == set(product(range(3, 7), range(10)))


def test_the_payouts_drill_has_every_side_bet_and_each_variants_exception():
    deals = [deal for seed in "abc" for deal in drill(seed, "payouts").deals]
    assert {deal.bet.spot for deal in deals if deal.net > 0} == {"banker", *SIDE_SPOTS}
    pays = {(deal.variant, deal.pays.case, deal.net / deal.bet.stake) for deal in deals if deal.pays}
    assert pays >= {
        ("no_commission", "six", 0.5),
        ("ez", "three_card_seven", 0),
        ("classic", "three_cards", 20),
    }
    assert all(deal.net_choices.count(deal.net) == 1 for deal in deals)
