"""Settings, seating, forfeits, cuts, play-offs and ranks, with no database."""

import math
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from baccarat.errors import Refused
from baccarat.game.stored_cards import read_cards
from baccarat.game.tournament import settings, viewing
from baccarat.game.tournament.heat import Heat
from baccarat.game.tournament.places import Place, after_hand, forfeiting, in_turn_order, ranked
from baccarat.game.tournament.plan import draw_tables, plan_for
from baccarat.protocol.tournaments import NewTournament
from baccarat.rules.bets import SIDE_SPOTS, Rules, settle
from tests.support.tournament import order

FINAL = {"hands": 1}
MINIMUM = 10


def checked(**options):
    return settings.checked(NewTournament(**order(**options)))


def play(hands_played, hands, advance=None):
    """Each hand lists every seat's chips after it. Returns the places, and whether the heat is over."""
    places, over = [Place(seat, seat, 100) for seat in range(len(hands_played[0]))], False
    for hand, chips in enumerate(hands_played, 1):
        assert not over
        places, over = after_hand(places, dict(enumerate(chips)), heat(hand, hands, advance), MINIMUM)
    return places, over


def heat(hand, hands, advance):
    fixed = {"tournament": "t", "name": "T", "stage": 1, "stages": 1, "betting": "together", "secret_bets": 0}
    return Heat(**fixed, hand=hand, hands=hands, advance=advance)


def ranks(places):
    return [rank for rank, _ in sorted(ranked(places), key=lambda one: one[1].seat)]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"stack": 900}, "below the minimum bet of 10"),
        ({"stack": 10_050}, "whole chips"),
        ({"name": " "}, "visible character"),
        ({"setup": {"name": " "}}, "A table's name needs"),
        ({"name": "x" * 51}, "at most 50"),
        ({"betting": "blind"}, "together or turns"),
        ({"secret_bets": -1}, "secret_bets"),
        ({"stages": []}, "from 1 to 8"),
        ({"stages": [{"hands": 61}]}, "Stage 1: hands"),
        ({"stages": [{"hands": 0}]}, "Stage 1: hands"),
        ({"stages": [{"hands": 1, "seat": 4}]}, "Stage 1: seat"),
        ({"stages": [{"hands": 1, "seats": 4}]}, "the last stage"),
        ({"stages": [{"hands": 1, "advance": 1}]}, "the last stage"),
        ({"stages": [{"hands": 1, "seats": 4}, FINAL]}, "needs advance"),
        ({"stages": [{"hands": 1, "seats": 1, "advance": 1}, FINAL]}, "Stage 1: seats"),
        ({"stages": [{"hands": 1, "seats": 4, "advance": 5}, FINAL]}, "5 cannot advance from a table of 4"),
        ({"stages": [{"hands": 1, "seats": 10, "advance": 1}, FINAL], "betting": "turns"}, "at most 9"),
        ({"stages": [{"hands": 1, "seats": 4, "advance": 1}, FINAL], "setup": {"shoe": "real"}}, "one table"),
        ({"setup": {"decks": 99}}, "decks"),
    ],
)
def test_settings_that_cannot_work_are_refused_with_the_cause(options, cause):
    with pytest.raises(Refused, match=cause) as refused:
        checked(**options)
    assert refused.value.code == "invalid_setting"


def test_a_plan_counts_tables_and_minutes_and_refuses_a_field_that_does_not_fit():
    stages = [{"hands": 10, "seats": 6, "advance": 2}, {"hands": 5}]
    casino = checked(stages=stages, betting="turns", setup={"betting_ms": 10_000})
    plan = plan_for(casino, 20, 100)
    assert [(one.players, one.tables, one.seats) for one in plan.stages] == [(20, 4, 5), (8, 1, 8)]
    assert (plan.tables, plan.minutes, plan.refusal) == (5, 15, None)
    refusals = [plan_for(casino, *given).refusal for given in ((0, 9), (1, 9), (25, 9), (20, 3))]
    assert [one.code for one in refusals] == ["too_few_entrants"] * 2 + ["too_many_entrants"] * 2
    assert "Stage 2 would have 10 players" in refusals[2].message


@given(st.integers(2, 300), st.none() | st.integers(2, 40), st.integers())
def test_everyone_is_seated_once_at_the_fewest_and_evenest_tables(players, seats, seed):
    drawn = draw_tables(range(players), seats, Random(seed))
    sizes = list(map(len, drawn))
    assert sorted(player for table in drawn for player in table) == list(range(players))
    assert len(drawn) == math.ceil(players / (seats or players))
    assert max(sizes) <= min(min(sizes) + 1, seats or players)


def test_the_draw_gives_a_player_every_seat():
    seen = {sum(draw_tables(range(5), 3, Random(seed)), []).index(0) for seed in range(60)}  # noqa: RUF017
    assert seen == set(range(5))


def test_those_who_are_out_rank_by_how_long_they_lasted_and_equals_share_a_rank():
    places, over = play([[9, 50, 50, 50, 50, 50, 50], [9, 0, 5, 10, 70, 70, 80]], hands=3)
    assert (ranks(places), over) == ([7, 6, 5, 4, 2, 2, 1], False)
    assert [place.out for place in places] == [True] * 3 + [False] * 4
    assert forfeiting(places, staked=[4, 6]) == [3, 5]


def test_all_who_tie_for_the_last_place_go_on_and_nobody_who_is_out_does():
    places, over = play([[90, 50, 50, 40]], hands=1, advance=2)
    assert ([place.out for place in places], over) == ([False, False, False, True], True)
    assert [place.playing for place in play([[90, 5, 5]], hands=1, advance=2)[0]] == [True, False, False]
    assert play([[5, 0]], hands=9, advance=1)[1]
    assert not play([[50, 0]], hands=9, advance=1)[1]


def test_whoever_stays_longer_in_a_play_off_ranks_higher_whatever_their_chips():
    places, over = play([[90, 90, 90, 80], [60, 60, 50, 80], [20, 0, 50, 80]], hands=1)
    assert (ranks(places), over) == ([1, 2, 3, 4], True)
    places, over = play([[90, 90, 80]] * 6, hands=1)
    assert (ranks(places), over) == ([1, 1, 3], True)


@given(st.integers(1, 9), st.integers(1, 6), st.none() | st.integers(1, 4), st.integers())
def test_any_heat_ends_in_time_with_ranks_that_agree_with_its_cut(players, hands, advance, seed):
    dice, places = Random(seed), [Place(seat, seat, 20) for seat in range(players)]
    hand, over = 0, False
    while not over:
        hand += 1
        chips = {place.player: max(place.chips + dice.choice([-12, 0, 0, 12]), 0) for place in places}
        before, (places, over) = places, after_hand(places, chips, heat(hand, hands, advance), MINIMUM)
        assert all(old == new for old, new in zip(before, places, strict=True) if not old.playing)
    left = [place for place in places if place.playing]
    assert hand <= hands + (0 if advance else 5)
    assert hand >= hands or not left
    listed = ranked(places)
    for rank, place in listed:
        assert rank == 1 + sum(other.merit > place.merit for other in places)
        assert place.out == (place.chips < MINIMUM or bool(advance and rank > advance))
    if left and not advance and hand < hands + 5:
        assert [place in left for rank, place in listed if rank == 1] == [True]


def test_the_button_moves_to_the_next_seat_that_is_still_in():
    places = [Place(seat, seat, 50, playing=seat != 1) for seat in range(4)]
    orders = [[place.seat for place in in_turn_order(places, button)] for button in (-1, 0, 2, 3)]
    assert orders == [[0, 2, 3], [2, 3, 0], [3, 0, 2], [0, 2, 3]]


def test_an_outcome_wins_only_the_side_bets_that_it_must():
    def winning(cards):
        coup = read_cards(cards)
        return coup.winner, [spot for spot in SIDE_SPOTS if settle(spot, 100, coup, Rules()).returned]

    assert {name: winning(cards) for name, cards in viewing._COUPS.items()} == {
        "player": ("player", []),
        "banker": ("banker", []),
        "tie": ("tie", []),
        "banker_6": ("banker", ["lucky_6"]),
        "dragon_7": ("banker", ["dragon_7"]),
    }
