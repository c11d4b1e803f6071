import pytest

from baccarat.actions import play
from baccarat.errors import Refused
from baccarat.fairness.shuffle import digest
from baccarat.protocol.club import ClubSettings
from baccarat.protocol.socket import Bet, Pledge, Seed
from baccarat.store.people import chat
from baccarat.store.play import tables


def test_a_bet_is_answered_to_its_player_alone(rig):
    ada, table = rig.house.guest(), rig.house.table()
    table.until("betting_opened")
    bet = Bet(type="bet", round=table.state.round.id, revision=1, stakes={"banker": 1000})
    [answer] = rig.play(play.bet, "main", ada.key, bet)
    assert (answer.type, answer.balance, rig.house.balance(ada)) == ("bet_accepted", 99_000, 99_000)
    assert rig.heard() == []


def test_only_a_seed_that_was_pledged_wakes_the_dealer(rig):
    ada, table = rig.house.guest(), rig.house.table()
    shoe, seed = table.until("shoe_committed").shoe, "ab" * 32
    pledge = Pledge(type="pledge", shoe=shoe, pledge=digest(seed))
    assert rig.play(play.pledge, "main", shoe, ada.key, "home", pledge) == [None]
    table.until("pledges_closed")
    [refusal] = rig.play(play.seed, "main", ada.key, Seed(type="seed", shoe=shoe, seed="cd" * 32))
    assert (refusal.code, rig.heard()) == ("no_such_pledge", [])
    assert rig.play(play.seed, "main", ada.key, Seed(type="seed", shoe=shoe, seed=seed)) == [None]
    assert [message.table for message in rig.heard()] == ["main"]


def test_a_fresh_stack_waits_for_the_last_chips_to_be_lost(rig):
    ada, table = rig.house.guest(chips=10), rig.house.table()
    table.until("betting_opened")
    assert "minimum" in rig.play(play.fresh_stack, ada.key, "home", 1000)[0].message
    table.bet(ada, {"banker": 1000})
    assert "chips on a table" in rig.play(play.fresh_stack, ada.key, "home", 1000)[0].message
    assert rig.heard() == []
    table.until("round_settled")
    assert rig.play(play.fresh_stack, ada.key, "home", 5000) == []
    assert [message.balance for message in rig.heard()] == [rig.house.balance(ada)] == [100_000]


def test_chat_is_stored_and_limited_until_ten_seconds_have_passed(rig):
    ada, _ = rig.house.guest(), rig.house.table()
    table = rig.house.read(tables.load, "main")
    for _ in range(5):
        assert rig.play(play.say, table, ClubSettings(), ada, "home", " good   luck ") == []
    with pytest.raises(Refused, match="Slow down"):
        rig.play(play.say, table, ClubSettings(), ada, "home", "again")
    rig.house.now += 10_000
    with pytest.raises(Refused, match="muted"):
        rig.play(play.say, table, ClubSettings(), ada._replace(muted=True), "home", "again")
    rig.play(play.say, table, ClubSettings(), ada, "home", "again")
    lines = rig.house.read(chat.lines_at, ["main"])["main"]
    assert [message.message for message in rig.heard()] == lines
    assert [line.text for line in lines] == ["good luck"] * 5 + ["again"]
    assert lines[-1].at == rig.house.now


def test_chat_that_the_host_has_just_turned_off_is_not_stored(rig):
    ada, _ = rig.house.guest(), rig.house.table()
    stale = rig.house.read(tables.load, "main")
    rig.house.write(lambda connection: tables.change(connection, "main", chat_on=False))
    [refusal] = rig.play(play.say, stale, ClubSettings(), ada, "home", "hello")
    assert (refusal.code, rig.heard(), rig.house.read(chat.lines_at, ["main"])["main"]) == (
        "chat_off",
        [],
        [],
    )
