"""These tests make a table's moves one at a time, on each database."""

import pytest

from baccarat.game.schedule import Move
from baccarat.store.db import leases
from baccarat.store.play import seats, tables


def edit(house, **columns):
    house.write(lambda connection: tables.change(connection, "main", **columns))


def reconfigure(house, **changes):
    settings = house.read(tables.load, "main").settings
    edit(house, settings=settings.model_copy(update=changes).model_dump_json())


def everyone_leaves(house):
    house.write(seats.save, [seats.Presence(house.node, "main", 0, [], [0])])


def test_a_dealer_whose_table_was_claimed_again_writes_nothing(house):
    table = house.table()
    table.until("betting_closed")
    house.write(leases.claim, "main", house.node)
    saved = house.read(tables.load, "main").state
    with pytest.raises(leases.Fenced):
        table.play(Move.DEAL)
    assert house.read(tables.load, "main").state == saved


def test_a_table_whose_dealer_is_alive_cannot_be_claimed(house):
    house.table()
    with pytest.raises(leases.Fenced):
        house.write(leases.claim, "main", "another node")
    house.write(leases.leave, house.node)
    assert house.write(leases.claim, "main", "another node")[0].fence == 2


def test_limits_change_with_the_next_round_and_rules_with_the_next_shoe(house):
    table, player = house.table(), house.guest()
    first = table.until("betting_opened")
    reconfigure(house, min_bet=5, tie_pays=9, side_bets=["lucky_6"], betting_seconds=2)
    table.take_over()
    assert table.events[-1].betting_ms == 15_000
    assert table.bet(player, {"tie": 100}).type == "bet_accepted"

    assert table.until("betting_opened").betting_ms == 2000
    assert table.bet(player, {"tie": 100}).code == "below_minimum"
    assert table.bet(player, {"lucky_6": 500}).code == "unknown_spot"
    edit(house, end_shoe=first.shoe)
    assert table.until("shoe_committed").rules.tie_pays == 9
    table.until("betting_opened")
    assert table.bet(player, {"lucky_6": 500}).type == "bet_accepted"


@pytest.mark.parametrize(("status", "ended"), [("paused", []), ("closed", ["closed"])])
def test_the_host_cannot_stop_a_round_that_has_opened(house, status, ended):
    table = house.table()
    table.until("betting_opened")
    edit(house, status=status)
    while (move := table.due()) is not None:
        table.play(move)
    assert table.state.phase == "paused"
    assert [event.type for event in table.events].count("round_settled") == 1
    assert [event.ended for event in table.events if event.type == "shoe_revealed"] == ended
    edit(house, status="open")
    assert table.until("betting_opened").number == (1 if ended else 2)


def test_a_committed_shoe_is_shuffled_and_revealed_though_everyone_leaves(house):
    table = house.table(idle_seconds=60)
    table.until("shoe_committed")
    everyone_leaves(house)
    revealed = table.until("shoe_revealed")
    assert [event.type for event in table.events[1:]] == ["pledges_closed", "shoe_shuffled", "shoe_revealed"]
    assert (revealed.ended, revealed.now - table.events[2].now) == ("idle", 60_000)
    assert table.due() is None
