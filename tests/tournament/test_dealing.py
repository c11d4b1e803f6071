"""Tournaments on a real database with no server. The test makes each move and turns the clock."""

import pytest
from sqlalchemy import text

from baccarat.errors import Refused
from baccarat.game.schedule import Move
from baccarat.game.tournament.places import ranked
from baccarat.game.tournament.turns import ARRIVAL_WAIT_MS, PLEDGE_WAIT_MS, HeatMove
from baccarat.store.admin.books import find_problems
from baccarat.store.people import players
from baccarat.store.tournament import heats, reports, stages, tournaments
from tests.support.house import House
from tests.support.saboteur import sabotage
from tests.support.tournament import STACK, HandDealtTournament, HeatTable

TURNS = {"betting": "turns", "setup": {"betting_ms": 10_000}}


@pytest.fixture
def quick(sqlite_url):
    """This house is for what does not depend on the kind of database."""
    house = House(sqlite_url)
    yield house
    house.database.close()


def board(table):
    return table.house.read(heats.view, table.id, table.state).leaderboard()


def next_player(cup, table):
    return cup.with_id(table.until("turn").player.id)


def test_turns_go_round_from_a_button_and_a_secret_bet_is_spent_only_if_it_stands(house):
    cup = HandDealtTournament(house, 3, stages=[{"hands": 3}], **TURNS)
    table = cup.table()
    opened = table.until("betting_opened")
    first = next_player(cup, table)
    waiting = next(player for player in cup.players if player != first)
    assert table.bet(waiting, {"tie": 1000}, revision=0).code == "not_your_turn"
    assert table.bet(house.guest(), {"tie": 1000}).code == "not_entered"
    assert table.secret_bet(first, {"banker": 2000}).type == "bet_accepted"
    assert table.bet(first, {"banker": 2000}).code == "stale"
    second = next_player(cup, table)
    assert table.secret_bet(first, {"banker": 2000}).type == "bet_accepted"
    assert table.bet(first, {"banker": 3000}, 2).code == "not_your_turn"
    assert table.secret_bet(second, {"player": 1000}).secret is True
    assert "secret" not in table.bet(second, {"player": 3000}, 2).model_dump()
    third = next_player(cup, table)
    rows = {row.player.id: (row.stakes, row.secret, row.secret_bets_left) for row in board(table).rows}
    assert rows == {
        first.id: (None, True, 0),
        second.id: ({"player": 3000}, False, 1),
        third.id: (None, False, 1),
    }
    assert table.events[-1].closes_at == opened.closes_at == opened.now + 30_000
    table.until("betting_closed")
    assert table.bet(third, {"tie": 1000}).code == "betting_closed"
    assert [row.stakes for row in board(table).rows] == [{"banker": 2000}, {"player": 3000}, {}]

    assert next_player(cup, table) == second
    assert table.secret_bet(second, {"player": 1000}).type == "bet_accepted"
    assert (next_player(cup, table), next_player(cup, table)) == (third, first)
    assert table.secret_bet(first, {"player": 1000}).code == "no_secret_bets"
    assert cup.describe(third).you.chips == STACK - 1000
    assert house.problems() == []


def test_a_new_dealer_gives_the_same_player_their_turn_again(quick):
    cup = HandDealtTournament(quick, 3, **TURNS)
    table = cup.table()
    table.until("turn")
    second = next_player(cup, table)
    quick.now += 9000
    table.take_over()
    assert table.events[-1].closes_at == quick.now + 20_000
    assert (next_player(cup, table), table.state.due_at) == (second, quick.now + 10_000)


@pytest.mark.parametrize(("shoe", "wait"), [("sealed", 0), ("blind", PLEDGE_WAIT_MS)])
def test_deal_ends_a_turn_but_a_blind_tables_last_turn_waits_for_pledges(quick, shoe, wait):
    cup = HandDealtTournament(quick, 2, betting="turns", setup={"shoe": shoe})
    table = cup.table()
    first = next_player(cup, table)
    assert table.move_now() is None
    table.sit(first, deals=True)
    assert table.move_now() is HeatMove.NEXT_TURN
    table.play(HeatMove.NEXT_TURN)
    assert table.move_now() is None
    table.sit(cup.with_id(table.events[-1].player.id), deals=True)
    assert table.move_now() is (None if wait else Move.CLOSE_BETTING)
    quick.now += wait
    assert table.move_now() is Move.CLOSE_BETTING


def test_only_players_close_a_window_and_not_before_the_others_could_arrive(quick):
    cup = HandDealtTournament(quick, 2)
    table = cup.table()
    table.until("betting_opened")
    table.sit(quick.guest(), deals=True)
    table.sit(quick.guest())
    table.sit(cup.players[0], deals=True)
    assert table.move_now() is None
    quick.now += ARRIVAL_WAIT_MS
    assert table.move_now() is Move.CLOSE_BETTING
    table.sit(cup.players[1])
    assert table.move_now() is None


def test_ties_that_overfill_a_table_make_it_bet_together(quick):
    stages = [{"hands": 1, "seats": 5, "advance": 1}, {"hands": 1}]
    cup = HandDealtTournament(quick, 10, stages=stages, **TURNS)
    cup.table(1).finish()
    assert cup.describe().stage == 1
    cup.table(2).finish()
    final = board(cup.table(1, stage=2))
    assert (final.players, final.betting, {row.chips for row in final.rows}) == (10, "together", {STACK})


def test_a_tournament_is_finished_when_fewer_than_two_go_on(quick):
    cup = HandDealtTournament(quick, 2, stages=[{"hands": 5, "advance": 2}, {"hands": 1}], stack=1000)
    cup.table().finish()
    told = cup.describe()
    assert (told.status, [table.hand for table in told.tables], cup.unfinished()) == ("finished", [1], [])


@pytest.mark.parametrize("shoe", ["sealed", "blind"])
def test_a_table_takes_a_new_shoe_at_the_cut_card_and_closes_its_last(quick, shoe):
    setup = {"shoe": shoe, "decks": 6, "cut_card": 104, "min_bet": 100}
    cup = HandDealtTournament(quick, 2, stages=[{"hands": 50, "advance": 1}, {"hands": 1}], setup=setup)
    table = cup.table()
    table.finish()
    assert [event.ended for event in table.events if event.type == "shoe_revealed"] == ["cut_card", "closed"]
    assert sum(event.type == "round_settled" for event in table.events) == 50
    assert quick.problems() == []


def test_a_crash_at_every_write_loses_nothing_and_seats_nobody_twice(house):
    stages = [{"hands": 2, "seats": 3, "advance": 1}, {"hands": 1}]
    cup = HandDealtTournament(house, 5, stages=stages, **TURNS)
    with sabotage() as saboteur:
        while waiting := cup.unfinished():
            table = HeatTable(house, waiting[0])
            while not table.state.finished:
                move = table.due()
                event = saboteur.at_every_write(move.name, lambda: table.play(move), lambda: None)  # noqa: B023
                if event and event.type == "turn":
                    player = cup.with_id(event.player.id)
                    table.bet(player, {"banker": 1000 + 700 * cup.players.index(player)})
    assert saboteur.crashes["FINISH"] > 10
    assert (cup.describe().status, house.problems()) == ("finished", [])
    standings = cup.standings()
    assert sorted(one.player.id for one in standings) == sorted(player.id for player in cup.players)
    # The standings are ranked in SQL, and must agree with the rules.
    expected = []
    for stage in (2, 1):
        at = [table.id for table in cup.describe().tables if table.stage == stage]
        seen = {player for _, player in expected}
        places = [one for table in at for one in house.read(heats.places_at, table) if one.player not in seen]
        expected += [(len(seen) + rank, place.player) for rank, place in ranked(places)]
    assert {(one.rank, cup.with_id(one.player.id).key) for one in standings} == set(expected)
    assert {house.balance(player) for player in cup.players} == {100_000}


@pytest.mark.usefixtures("postgres")
def test_a_restore_returns_the_stakes_and_the_hand_is_played_again(quick, new_database, back_up, put_back):
    cup = HandDealtTournament(quick, 2, **TURNS)
    table = cup.table()
    table.until("round_settled")
    player = next_player(cup, table)
    table.secret_bet(player, {"tie": 5000})
    before, url = cup.standings(), new_database("postgres")
    assert put_back(back_up(f"sqlite:///{quick.database.path}"), url)["ended"][0]["returned"] == 5000
    cup.house = House(url, seed=1)
    assert cup.standings() == before
    table = cup.table()
    assert (next_player(cup, table), board(table).hand) == (player, 2)
    assert table.secret_bet(player, {"tie": 9000}).balance == 0
    table.finish()
    assert (cup.describe().status, cup.house.problems()) == ("finished", [])
    cup.house.database.close()


@pytest.mark.parametrize(
    ("damage", "found"),
    [
        ("UPDATE places SET chips = chips + 100", "is ranked on"),
        ("UPDATE rounds SET min_bet = 500", "a forfeit that no hand"),
        ("UPDATE places SET lasted = 7", "was in for 7 hands"),
        ("DELETE FROM places WHERE seat = 0", "one equal stack"),
    ],
)
def test_check_finds_a_tournament_that_was_tampered_with(quick, damage, found):
    HandDealtTournament(quick, 2).table().until("round_settled")
    assert quick.problems() == []
    with quick.database.writing() as connection:
        connection.execute(text(damage))
        assert found in "\n".join(find_problems(connection))


def test_five_thousand_enter_and_what_they_are_told_stays_small(quick):
    cup = HandDealtTournament(quick, 2)

    def fill(connection):
        connection.execute(
            text("""WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5000)
                    INSERT INTO players (key, id, name, created_at, banned, muted, deleted)
                    SELECT 100 + i, printf('%020d', i), 'Guest', 0, false, false, false FROM n""")
        )
        tournaments.create(connection, "fullhouse2", tournaments.load(connection, cup.id).settings, None, 0)
        tournaments.add_entrants(connection, "fullhouse2", range(101, 5100))
        assert tournaments.enter(connection, "fullhouse2", 5100)

    quick.write(fill)
    with pytest.raises(Refused) as refused:
        quick.write(tournaments.enter, "fullhouse2", cup.players[0].key)
    assert refused.value.code == "tournament_full"
    record = quick.read(tournaments.load, "fullhouse2")
    told = [quick.read(reports.updates, record.id, set()).shared]
    quick.write(stages.begin, record, 1, range(101, 5101), quick.random, quick.now)
    table = HeatTable(quick, "fullhouse2-1-1")
    table.until("round_settled")
    told += [board(table), table.state, quick.read(reports.updates, record.id, set()).shared]
    assert max(len(one.model_dump_json()) for one in told) < 8000
    assert (told[1].players_in, told[1].rows[0].chips) == (5000, STACK - 1000)


def test_a_banned_or_deleted_player_goes_out_and_takes_no_place_in_the_final(house):
    cup = HandDealtTournament(house, 4, stages=[{"hands": 2, "advance": 2}, {"hands": 1}])
    table, (banned, deleted, *others) = cup.table(), cup.players
    table.until("betting_opened")
    table.bet(banned, {"player": 1000, "banker": 1000})
    house.write(lambda connection: players.change(connection, banned.key, banned=True))
    house.write(lambda connection: players.change(connection, deleted.key, deleted=True))
    table.until("round_settled")
    assert [cup.describe(player).you.out for player in cup.players] == [True, True, False, False]
    table.finish()
    assert {row.player.id for row in cup.standings() if row.stage == 2} == {one.id for one in others}
    assert house.problems() == []
