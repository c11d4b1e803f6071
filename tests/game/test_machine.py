"""The machine is handed one card at a time, and needs no database or particular kind of shoe."""

import random

import pytest

from baccarat.config import TableSettings
from baccarat.game import machine, sealed_shoe
from baccarat.game.facts import Company, Facts, TableRecord
from baccarat.game.schedule import Move, next_move
from baccarat.game.sealed_shoe import SealedMove
from baccarat.game.state import TableState
from baccarat.protocol.parts import DealtCard
from baccarat.rules.cards import DECK
from baccarat.rules.drawing import deal_coup

SETTINGS = TableSettings(id="main", squeeze_seconds=2)


def facts(seated=1, asked_deal=0, seeds_missing=0):
    table = TableRecord("main", 0, SETTINGS, "open", None, True, None, None, 0, "{}")
    return Facts(table, Company(0, seated, seated, asked_deal, 0), seeds_missing)


def betting():
    state = machine.with_new_shoe(TableState(), SETTINGS, "shoe", "commitment")
    return machine.open_betting(state, SETTINGS, "round", "seal", 0).state


def test_cards_shown_one_by_one_say_what_the_whole_coup_says():
    chance, closed = random.Random(1), machine.close_betting(betting(), 0).state
    shapes = set()
    for _ in range(500):
        cards, state = chance.choices(DECK, k=6), closed
        coup, shoe = deal_coup(cards), iter(cards)
        while (move := next_move(state, facts(), state.due_at)) == Move.DEAL:
            state = machine.show_card(state, next(shoe), "seal", state.due_at).state
        assert move == Move.SETTLE
        shown = [DealtCard(**dict(card)) for card in state.round.cards]
        assert shown == [DealtCard.of(turn) for turn in coup.turns]
        assert [card.squeeze_until is not None for card in state.round.cards[2:4]] == [False, True]
        assert state.shoe.position == len(coup.cards)
        assert machine.settle(state, state.due_at).event.winner == coup.winner
        shapes.add((len(coup.player), len(coup.banker)))
    assert shapes == {(2, 2), (2, 3), (3, 2), (3, 3)}


@pytest.mark.parametrize(
    ("seated", "asked", "early"), [(0, 0, None), (2, 1, None), (2, 2, Move.CLOSE_BETTING)]
)
def test_betting_closes_early_only_when_everyone_seated_has_asked(seated, asked, early):
    state = betting()
    assert next_move(state, facts(seated, asked), state.due_at - 1) == early
    assert next_move(state, facts(seated, asked), state.due_at) == Move.CLOSE_BETTING


@pytest.mark.parametrize(
    ("shuffle_seconds", "window_ms"), [(0, 0), (1, 500), (4, 1250), (8, 1250), (80, 10_000)]
)
def test_a_lone_player_has_a_quarter_of_the_time_to_pledge_unless_that_is_too_short(
    shuffle_seconds, window_ms
):
    settings = TableSettings(id="main", shuffle_seconds=shuffle_seconds)
    assert (
        sealed_shoe.commit(TableState(), settings, "shoe", "seed", 0, players=1).event.closes_at == window_ms
    )


def test_a_sealed_shoe_waits_out_its_pledges_but_only_missing_seeds():
    state = sealed_shoe.commit(TableState(), SETTINGS, "shoe", "seed", 0).state
    assert machine.has_window(state)
    assert sealed_shoe.next_move(state, facts(), state.due_at - 1) is None
    assert sealed_shoe.next_move(state, facts(), state.due_at) == SealedMove.CLOSE_PLEDGES
    state = sealed_shoe.close_pledges(state, [], state.due_at).state
    assert machine.has_window(state)
    assert sealed_shoe.next_move(state, facts(seeds_missing=1), state.due_at - 1) is None
    assert sealed_shoe.next_move(state, facts(seeds_missing=1), state.due_at) == SealedMove.SHUFFLE
    assert sealed_shoe.next_move(state, facts(), state.due_at - 1) == SealedMove.SHUFFLE
