"""The rules of entering, correcting and voiding real cards."""

import pytest

from baccarat.config import TableSettings
from baccarat.errors import Refused
from baccarat.game import machine, real_shoe
from baccarat.game.real_shoe import RealMove
from baccarat.game.schedule import Move
from baccarat.game.state import TableState
from baccarat.rules.cards import Card

SETTINGS = TableSettings(id="main", shoe="real", decks=6, cut_card=104)
NATURAL = "9C 7D KS QH"


def cards(text):
    return [Card.from_code(code) for code in text.split()]


def dealing(entered="", state=None):
    state = state or real_shoe.start(TableState(), SETTINGS, "shoe", 0).state
    state = real_shoe.open_betting(state, SETTINGS, f"round {state.rounds_opened}", 0).state
    state = machine.close_betting(state, 0).state
    for card in cards(entered):
        state = machine.show_card(state, card, None, 0).state
    return state


def outcome(state, entered, replaces=None):
    try:
        return real_shoe.moves_to_enter(state, cards(entered), None if replaces is None else cards(replaces))
    except Refused as refusal:
        return refusal.code


@pytest.mark.parametrize(
    ("entered", "hand"),
    [
        ("", "player"),
        ("AC KH AD", "banker"),
        (NATURAL, None),
        ("AC KH AD 4S", "player"),
        ("AC KH AD 4S 6H", "banker"),
        ("AC KH AD 4S 8H", None),
        ("3C KH 3D 5S", "banker"),
        ("3C KH 3D 6S", None),
    ],
)
def test_the_next_card_goes_where_the_drawing_rules_say(entered, hand):
    assert real_shoe.next_hand(cards(entered)) == hand


@pytest.mark.parametrize(
    ("entered", "replaces", "expected"),
    [
        ("9C 7D", None, []),
        ("9C 7D", "2C", []),
        (NATURAL, None, [Move.DEAL] * 2),
        ("9C", None, "stale"),
        ("", None, "stale"),
        ("9C 8D", "9C", "stale"),
        ("9C 8D", "9C 7D", [RealMove.CORRECT]),
        ("", "9C 7D", [RealMove.CORRECT]),
        (f"{NATURAL} 2C", None, "not_called_for"),
        ("8C 7D KS QH 2C", "9C 7D", "not_called_for"),
    ],
)
def test_a_list_deals_corrects_or_is_refused(entered, replaces, expected):
    assert outcome(dealing("9C 7D"), entered, replaces) == expected


def test_only_the_cards_that_stand_count_towards_the_decks():
    state = machine.settle(dealing("9C 9C 9C 9C"), 0).state
    state = real_shoe.void(dealing("9C 9C", state), "Misdeal", 0).state
    state = dealing("9C 9C", state)
    assert (state.round.number, state.shoe.cards_left) == (2, 306)
    assert outcome(state, "9C 9C 9C") == "impossible_card"
    assert outcome(state, "9C 2D 9C", "9C 9C") == [RealMove.CORRECT]


def test_a_correction_is_one_step_with_no_event():
    before = dealing("AC KH AD 4S 6H")
    after, event = real_shoe.correct(before, cards("3C KH 3D 4S 6H"), 0)
    assert (event, after.seq, after.version) == (None, before.seq, before.version + 1)
    assert [dealt.hand for dealt in after.round.cards[4:]] == ["banker"]
    assert after.shoe.cards_left == before.shoe.cards_left


def test_no_hand_is_the_last():
    state = dealing()
    near_the_end = state.model_copy(update={"shoe": state.shoe.model_copy(update={"position": 300})})
    assert real_shoe.open_betting(near_the_end, SETTINGS, "late", 0).event.last_hand is False
