"""How a bet is judged and paid, on both databases."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import text

from baccarat.errors import Unavailable
from baccarat.game.schedule import Move
from baccarat.store.play import bets, player_view, rounds
from tests.support.process import wait_for


@pytest.fixture
def table(house):
    table = house.table(min_bet=2, max_bet=600, max_side_bet=20, side_bets=["panda_8"])
    table.until("betting_opened")
    return table


def test_a_bet_is_judged_by_its_rounds_row_and_a_rejection_changes_nothing(house, table):
    player = house.guest()
    table.bet(player, {"player": 500}, 3)
    cases = [
        ({"nope": -1}, 3, "elsewhere", "betting_closed"),
        ({"nope": -1}, 3, None, "stale"),
        ({"tie": -1, "lucky_6": 200}, 4, None, "unknown_spot"),
        ({"banker": 10**30, "tie": 100}, 4, None, "below_minimum"),
        ({"banker": 60_100}, 4, None, "above_maximum"),
        ({"panda_8": 2100}, 4, None, "above_maximum"),
        ({"banker": 60_000, "tie": 40_100}, 4, None, "insufficient_funds"),
    ]
    for stakes, revision, round, code in cases:
        answer = table.bet(player, stakes, revision, round)
        assert (answer.code, answer.revision) == (code, revision), stakes
        assert (answer.you.stakes, answer.you.revision, answer.you.balance) == ({"player": 500}, 3, 99_500)
    all_in = table.bet(player, {"banker": 60_000, "tie": 40_000, "player": 0}, 4)
    assert (all_in.stakes, all_in.balance) == ({"banker": 60_000, "tie": 40_000}, 0)
    assert table.bet(player, {}, 5).balance == 100_000
    assert house.problems() == []


def test_a_round_takes_no_bets_through_another_table(house, table):
    other = house.table("other")
    other.until("betting_opened")
    assert other.bet(house.guest(), {"tie": 200}, round=table.state.round.id).code == "betting_closed"


def test_the_last_bet_is_accepted_again_until_the_next_round_opens(house, table):
    player, round = house.guest(), table.state.round.id
    accepted = table.bet(player, {"player": 500})
    table.until("betting_closed")
    assert table.bet(player, {"player": 500, "tie": 0}) == accepted
    assert table.bet(player, {"player": 600}, 2).code == "betting_closed"
    table.until("round_settled")
    paid = house.balance(player)
    assert table.bet(player, {"player": 500}).balance == paid
    table.until("betting_opened")
    assert table.bet(player, {"player": 500}, round=round).code == "betting_closed"
    assert house.balance(player) == paid


def test_one_batch_judges_each_bet_after_the_one_before(house, table):
    player, other = house.guest(10), house.table("other")
    other.until("betting_opened")
    answers = house.write(
        bets.place,
        [
            table.wager(player, {"player": 800}),
            table.wager(player, {"player": 800}),
            other.wager(player, {"banker": 300}),
            table.wager(player, {"tie": 700}, 2),
            other.wager(player, {"banker": 300}),
            table.wager(player, {"player": 800}),
        ],
    )
    outcomes = [answer.balance if answer.type == "bet_accepted" else answer.code for answer in answers]
    assert outcomes == [200, 200, "insufficient_funds", 300, 0, "stale"]
    assert house.problems() == []


def test_two_tables_cannot_spend_one_balance_at_once(house, table):
    other = house.table("other")
    other.until("betting_opened")
    players = [house.guest(10) for _ in range(15)]
    together = threading.Barrier(2)

    def spend(at):
        answers = []
        for player in players:
            together.wait()
            answers.append(at.bet(player, {"banker": 600}).type)
        return answers

    with ThreadPoolExecutor(2) as threads:
        pairs = zip(*threads.map(spend, (table, other)), strict=True)
    assert {tuple(sorted(pair)) for pair in pairs} == {("bet_accepted", "bet_rejected")}
    assert {house.balance(player) for player in players} == {400}
    assert house.problems() == []


def test_a_bet_that_arrives_while_the_close_is_committing_is_refused(house, table):
    player = house.guest()
    waiting = text(
        "SELECT count(*) FROM pg_stat_activity "
        "WHERE wait_event_type = 'Lock' AND datname = current_database()"
    )
    with ThreadPoolExecutor(1) as thread:
        with house.database.writing() as closing:
            rounds.close_round(closing, table.state.round.id)
            late = thread.submit(table.bet, player, {"banker": 500})
            if house.database.path is None:
                blocked = lambda: closing.scalar(text("SELECT 1")) and house.read(lambda c: c.scalar(waiting))  # noqa: E731
                wait_for(blocked, "the bet to wait for the close")
        assert late.result().code == "betting_closed"
    assert house.balance(player) == 100_000


def test_a_banker_win_on_one_chip_pays_95_hundredths(house):
    table, player = house.table(), house.guest()
    while True:
        table.until("betting_opened")
        before = house.balance(player)
        table.bet(player, {"banker": 100})
        if table.until("round_settled").winner == "banker":
            break
    assert house.balance(player) - before == 95
    paid = house.read(player_view.at_table, "main", [player.key]).players[player.key].last_payout
    assert [(bet.stake, bet.returned, bet.commission) for bet in paid.bets] == [(100, 195, 5)]


def test_the_database_itself_refuses_a_second_settlement(house, table):
    player = house.guest()
    table.bet(player, {"player": 500, "banker": 500})
    table.until("betting_closed")
    while table.state.phase == "dealing":
        last_card = table.state
        table.play(table.due())
    balance, table.state = house.balance(player), last_card
    with pytest.raises(Unavailable) as refusal:
        table.play(Move.SETTLE)
    assert "unique" in refusal.value.cause.lower()
    assert house.balance(player) == balance


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("UPDATE wallets SET balance = -1", "wallets_balance"),
        ("UPDATE ledger SET at = 0", "append-only"),
        ("DELETE FROM ledger", "append-only"),
        (
            "INSERT INTO ledger (at, kind, player, to_player, to_stakes, to_house, to_commission, to_bank, "
            "balance, balance_version) VALUES (0, 'grant', 1, 5, 0, 0, 0, 0, 5, 2)",
            "ledger_zero",
        ),
    ],
)
def test_the_database_itself_refuses_to_break_the_books(house, statement, cause):
    house.guest()
    with pytest.raises(Unavailable) as refusal:
        house.write(lambda connection: connection.execute(text(statement)))
    assert cause in refusal.value.cause
