import pytest

from baccarat.game.seating import ROUNDS_SEATED, Seating, SeatRow, bar


@pytest.fixture
def changes():
    return []


@pytest.fixture
def seating(changes):
    return Seating(10, lambda players: changes.append(list(players)))


@pytest.mark.parametrize(
    ("banned", "created_at", "locked_at", "expected"),
    [
        (False, 5, None, None),
        (False, 5, 5, None),
        (False, 6, 5, "locked"),
        (False, 1, 0, "locked"),
        (True, 5, None, "banned"),
        (True, 6, 5, "banned"),
    ],
)
def test_who_may_only_watch(banned, created_at, locked_at, expected):
    assert bar(banned, created_at, locked_at) == expected


def test_a_player_leaves_with_their_last_socket(seating, changes):
    seating.arrive(7)
    seating.arrive(7)
    seating.depart(7)
    assert (seating.row(7), changes) == (SeatRow(7, 1, None, None), [[7]])
    seating.depart(7)
    assert (seating.row(7), changes) == (None, [[7], [7]])


def test_watchers_are_only_counted(seating, changes):
    seating.arrive(None)
    seating.arrive(None)
    seating.depart(None)
    assert (seating.watchers, len(seating), changes) == (1, 0, [[], [], []])


@pytest.mark.parametrize(
    ("wake", "row"),
    [
        (lambda seating: seating.act(7), SeatRow(7, 1, None, None)),
        (lambda seating: seating.ask_deal(7, "round"), SeatRow(7, 1, "round", None)),
        (lambda seating: seating.ask_new_shoe(7, "shoe"), SeatRow(7, 1, None, "shoe")),
    ],
)
def test_an_idle_player_is_unseated_until_they_act(seating, changes, wake, row):
    seating.arrive(7)
    seating.move_to(10 + ROUNDS_SEATED)
    assert seating.row(7).seated
    seating.move_to(11 + ROUNDS_SEATED)
    assert (seating.row(7).seated, changes) == (0, [[7], [7]])
    wake(seating)
    seating.move_to(11 + 2 * ROUNDS_SEATED)
    assert seating.row(7) == row


def test_a_bet_made_on_another_node_seats_nobody_here(seating, changes):
    seating.act(7)
    seating.report_all()
    assert (len(seating), changes) == (0, [])
