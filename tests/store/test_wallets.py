"""A table in another scope plays with other wallets, in the same ledger."""

import pytest

from baccarat.actions import club, evenings, moderation
from baccarat.config import TableSettings
from baccarat.protocol.club import ClubEdit
from baccarat.protocol.console import PlayerEdit
from baccarat.store.host import player_control
from baccarat.store.money.ledger import open_wallets
from baccarat.store.people import players
from baccarat.store.play import bets, player_view, seats, tables
from baccarat.store.play.voids import void_round
from baccarat.store.queries import history, reports, standings
from tests.support.house import HandDealtTable
from tests.support.rig import act
from tests.support.saboteur import watching_statements


@pytest.fixture
def cup(house):
    house.write(tables.create, TableSettings(id="cup"), "stage-1")
    house.write(seats.save, [seats.Presence(house.node, "cup", 0, [seats.SeatRow(0, 0, None, None)], [])])
    table = HandDealtTable(house, "cup")
    table.until("betting_opened")
    return table


def entrant(house, chips=1000):
    player = house.guest(chips)
    house.write(open_wallets, [player.key], "stage-1", 5000, house.now)
    return player


def you(house, table, player):
    return house.read(player_view.at_table, table, [player.key]).players[player.key]


def test_a_round_in_another_scope_counts_in_nothing_of_the_players_own(house, cup):
    ada = entrant(house)

    def own():
        return [
            house.read(players.me, ada.key),
            house.read(player_control.page, "", False, None, 9).items,
            house.read(history.own_rounds, ada, None, 9).items,
            house.read(history.own_lines, ada, None, 9).items,
            house.read(standings.at_table, "cup"),
            house.read(reports.by_table_and_day, 2, 0, house.now).items,
        ]

    before = own()
    assert [(line.change, line.in_play) for line in before[3]] == [(100_000, 0)]
    assert cup.bet(ada, {"banker": 5100}).code == "insufficient_funds"
    assert cup.bet(ada, {"banker": 2000, "tie": 100}).balance == 2900
    cup.until("round_settled")
    seen = you(house, "cup", ada)
    returned = sum(bet.returned for bet in seen.last_payout.bets)
    assert (seen.balance, seen.balance_version) == (2900 + returned, 3)
    assert house.read(history.table_rounds, "cup", ada, None, 9).items[0].you.net == returned - 2100
    assert own() == before
    assert house.problems() == []


def test_one_batch_spends_each_tables_wallet_in_a_fixed_number_of_statements(house, cup):
    ada, main = entrant(house), house.table()
    main.until("betting_opened")
    wagers = [main.wager(ada, {"tie": 700}), cup.wager(ada, {"tie": 300}), main.wager(ada, {"tie": 100}, 2)]
    statements = []
    with watching_statements(lambda _, sql: statements.append(sql)):
        answers = house.write(bets.place, wagers)
    assert [(one.balance, one.balance_version) for one in answers] == [(99_300, 2), (4700, 2), (99_900, 3)]
    # Six are for any batch, and the seventh asks whether the scope is a tournament's.
    assert len(statements) == 7
    assert [you(house, table, ada).balance for table in ("main", "cup")] == [99_900, 4700]
    assert house.problems() == []


def test_a_player_with_no_wallet_in_the_scope_cannot_bet(house, cup):
    outsider = house.guest()
    answer = cup.bet(outsider, {"banker": 100})
    assert (answer.code, answer.you.balance, house.balance(outsider)) == ("insufficient_funds", 0, 100_000)
    for player in (outsider, entrant(house)):
        act(house, moderation.edit_player, player.id, PlayerEdit(banned=True))
        assert cup.bet(player, {"banker": 100}).code == "not_signed_in"


def test_a_refund_goes_back_to_the_tables_wallet(house, cup):
    ada = entrant(house)
    cup.bet(ada, {"banker": 2000})
    assert house.write(void_round, cup.state.round.id, house.now) == 2000
    assert (you(house, "cup", ada).balance, house.balance(ada)) == (5000, 100_000)


def test_a_fresh_stack_and_a_new_evening_ignore_chips_in_another_scope(house, cup):
    ada = entrant(house, chips=0)
    cup.bet(ada, {"banker": 2000})
    assert house.write(players.give_fresh_stack, ada.key, 100, 900, house.now).balance == 900
    act(house, club.edit, ClubEdit(starting_balance=1500))
    act(house, evenings.start)
    assert (you(house, "cup", ada).balance, house.balance(ada)) == (3000, 1500)
    assert house.problems() == []
