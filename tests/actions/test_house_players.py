"""House players at tables and in tournaments, dealt move by move on a real database."""

import pytest

from baccarat.actions import club, house_players, tournaments
from baccarat.errors import Refused
from baccarat.game.house_players import HouseMove, ids_at
from baccarat.game.schedule import Move
from baccarat.protocol.club import ClubEdit
from baccarat.protocol.tournaments import NewTournament
from baccarat.rules.bets import Rules
from baccarat.store.host import player_control
from baccarat.store.play import seats, tables
from baccarat.store.queries import reports as books
from baccarat.store.queries import standings
from baccarat.store.tournament import reports
from baccarat.strategy.house import choose
from baccarat.strategy.view import Rival, TournamentView, View
from tests.support.house import House
from tests.support.tournament import HeatTable, order


def sit(table, player, deals=False):
    row = seats.SeatRow(player.key, 1, table.state.round.id if deals else None, None)
    table.house.write(seats.save, [seats.Presence(table.house.node, table.id, 0, [row], [])])


def leave(table, player):
    table.house.write(seats.save, [seats.Presence(table.house.node, table.id, 0, [], [player.key])])


def move_now(table):
    return table.writer.next_move(
        table.state, table.house.read(table.writer.read_facts, table.state), table.house.now
    )


def crowd(table):
    return table.house.read(seats.crowd, table.id, table.state.round and table.state.round.id)


def with_company(rig, **settings):
    rig.house.write(tables.create, tables.TableSettings(id="main", **settings))
    table, ada = HeatTable(rig.house, "main"), rig.house.guest()
    sit(table, ada)
    table.until("betting_opened")
    assert [seat.id for seat in crowd(table).players] == [ada.id]
    rig.do(house_players.set_at_table, "main", ada, True)
    return table, ada


@pytest.mark.parametrize("shoe", ["sealed", "blind"])
def test_they_bet_one_by_one_hold_up_no_deal_and_count_nowhere(rig, shoe):
    table, ada = with_company(rig, shoe=shoe)
    house = rig.house
    assert (crowd(table).seated, [seat.bot for seat in crowd(table).players]) == (1, [None, *[True] * 4])
    assert move_now(table) is None
    house.now = house.read(table.writer.read_facts, table.state).house.to_bet[0].at
    table.play(move_now(table))
    assert sum(bool(seat.stakes) for seat in crowd(table).players) == 1

    table.bet(ada, {"banker": 1000})
    sit(table, ada, deals=True)
    asked_at = house.now
    table.until("betting_closed")
    assert house.now == asked_at
    assert all(seat.stakes for seat in crowd(table).players)
    table.until("round_settled")

    listed = house.read(standings.at_table, "main")
    assert [one.player.id for one in listed.shoe + listed.evening] == [ada.id] * 2
    (day,) = house.read(books.by_table_and_day, 1, 0, house.now).items
    assert (day.rounds, day.handle, day.payouts) == (1, 1000, house.balance(ada) - 99_000)
    assert [one.id for one in house.read(player_control.page, "", False, None, 50).items] == [ada.id]
    with pytest.raises(Refused, match="player"):
        house.read(player_control.key_of, ids_at("main")[0])


def test_a_system_goes_on_across_restarts(rig):
    table, _ = with_company(rig)
    martingale, due, seen = ids_at("main")[1], 500, set()
    for _ in range(12):
        table.take_over()
        table.until("betting_closed")
        assert next(seat.stakes for seat in crowd(table).players if seat.id == martingale) == {"player": due}
        seen.add(due)
        due = {"player": 500, "banker": 2 * due, "tie": due}[table.until("round_settled").winner]
        table.until("betting_opened")
    assert len(seen) > 1


def test_after_a_restore_their_stakes_are_back_and_they_bet_again(rig, new_database, back_up, put_back):
    table, ada = with_company(rig)
    table.until("betting_closed")
    staked = sum(sum(seat.stakes.values()) for seat in crowd(table).players)
    url = new_database("sqlite")
    assert put_back(back_up(rig.house.url), url)["ended"][0]["returned"] == staked > 0
    again = HeatTable(House(url, seed=1), "main")
    sit(again, ada)
    again.until("betting_closed")
    assert [bool(seat.stakes) for seat in crowd(again).players if seat.bot] == [True] * 4
    again.until("round_settled")
    assert again.house.problems() == []
    again.house.database.close()


def test_they_leave_with_the_last_person_and_keep_no_table_awake(rig):
    table, ada = with_company(rig)
    leave(table, ada)
    table.play(move_now(table))
    assert crowd(table).players == []
    sit(table, ada)
    table.play(move_now(table))
    assert crowd(table).house_players

    leave(table, ada)
    table.until("shoe_revealed")
    assert table.events[-1].ended == "idle"
    sit(table, rig.house.guest())
    table.until("betting_opened")
    assert [seat.bot for seat in crowd(table).players] == [None]


def test_they_make_no_move_between_cards(rig):
    table, ada = with_company(rig, card_seconds=60)
    leave(table, ada)
    table.play(move_now(table))
    table.play(Move.CLOSE_BETTING)
    rig.house.now = table.state.due_at
    assert move_now(table) is Move.DEAL


def test_who_may_ask_and_the_hosts_switch(rig):
    table, ada = with_company(rig)
    bea = rig.house.guest()
    assert rig.refusal(house_players.set_at_table, "main", bea, False) == "not_seated"
    sit(table, bea)
    rig.do(house_players.set_at_table, "main", bea, False)
    assert rig.refusal(house_players.set_at_table, "main", ada, True) == "not_alone"
    leave(table, bea)
    rig.do(house_players.set_at_table, "main", ada, True)
    rig.do(club.edit, ClubEdit(house_players=False))
    assert not crowd(table).house_players
    assert rig.refusal(house_players.set_at_table, "main", ada, True) == "house_players_off"
    assert rig.refusal(house_players.practise, ada, "home") == "house_players_off"


def test_a_practice_is_played_to_its_end_and_is_in_no_list(rig):
    ada = rig.house.guest()
    id = rig.do(house_players.practise, ada, "home")
    assert rig.do(house_players.practise, ada, "home") == id
    table = HeatTable(rig.house, f"{id}-1-1")
    sit(table, ada)
    table.finish()
    told = rig.house.read(reports.describe, id, ada.key)
    assert (told.status, told.entrants, told.you.chips, told.tables[0].hand >= 10) == (
        "finished",
        6,
        90_000,
        True,
    )
    assert rig.house.read(reports.page, True, None, None, 50).items == []
    assert rig.do(house_players.practise, ada, "home") != id


def test_an_abandoned_practice_ends_and_frees_its_place(rig, monkeypatch):
    monkeypatch.setattr(house_players, "MAX_PRACTICES", 1)
    ada, bea = rig.house.guest(), rig.house.guest()
    id = rig.do(house_players.practise, ada, "home")
    assert rig.refusal(house_players.practise, bea, "home") == "practice_full"
    HeatTable(rig.house, f"{id}-1-1").finish()
    told = rig.house.read(reports.describe, id, None)
    assert (told.status, told.tables[0].hand < 10) == ("cancelled", True)
    assert rig.house.read(tables.marks) == []
    rig.do(house_players.practise, bea, "home")


@pytest.mark.parametrize("betting", ["together", "turns"])
def test_a_host_fills_the_empty_seats(rig, betting):
    ada = rig.house.guest()
    id = rig.do(tournaments.create, NewTournament(**order(betting=betting)))
    rig.do(tournaments.enter, id, ada)
    assert rig.refusal(house_players.fill, id, 26) == "too_many_house_players"
    for _ in range(2):
        rig.do(house_players.fill, id, 4)
    rig.do(tournaments.set_status, id, "running")
    table = HeatTable(rig.house, f"{id}-1-1")
    table.until("betting_opened")
    sit(table, ada, deals=True)
    began, moves = rig.house.now, []
    while table.state.phase == "betting":
        if (move := move_now(table)) is None:
            rig.house.now += 500
        else:
            moves.append(move)
            table.play(move)
    if betting == "turns":
        assert moves.count(HouseMove.BET) == 3 and rig.house.now - began <= 6000
    else:
        assert (moves, rig.house.now) == ([Move.CLOSE_BETTING], began)
    assert sum(bool(seat.stakes and seat.bot) for seat in crowd(table).players) == 3
    table.finish()


@pytest.mark.parametrize(
    ("hand", "chips", "theirs", "stakes"),
    [
        (7, 80_000, {"banker": 7000}, {"banker": 5000}),
        (10, 120_000, {"player": 7000}, {"player": 7000}),
        (10, 120_000, {}, {"banker": 10_000}),
        (10, 80_000, {"player": 7000}, {"banker": 22_200}),
        (10, 3050, {"banker": 7000}, {"player": 3000}),
    ],
)
def test_the_last_bets_are_sized_to_the_standings(hand, chips, theirs, stakes):
    ranks = TournamentView(hand, 10, None, (Rival(50, {}), Rival(100_000, theirs)))
    assert choose(0, [], View(chips, 1000, 50_000, 50_000, Rules(), (), {}, {}, ranks)) == stakes
