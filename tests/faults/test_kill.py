"""A real server under betting bots, ended by a signal."""

import json
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from baccarat.store.db.database import Database
from baccarat.store.play import tables
from tests.support.bank import assert_sound, bank_config
from tests.support.bot import Bots
from tests.support.process import wait_for


def saved_state(server):
    with closing(Database(server.database)) as database, database.reading() as connection:
        return json.loads(tables.load(connection, "main").state)


def kill_in(server, phase, type, **fields):
    """kill -9 at an event, until the database shows that the kill fell in `phase`. Returns that event."""

    def attempt():
        event = server.connect().until(type, **fields)
        server.kill()
        hit = saved_state(server)["phase"] == phase
        server.start()
        return hit and event

    return wait_for(attempt, f"a kill in the phase {phase}", timeout=150)


def test_kills_in_each_phase_of_a_round(serve, database_url):
    server = serve(
        bank_config(betting_seconds=0.8, card_seconds=0.1, result_seconds=0.4), database=database_url
    )
    with Bots([server]) as bots:
        bots.until("bet_accepted")
        server.restart()
        events = [
            kill_in(server, "dealing", "betting_closed"),
            kill_in(server, "dealing", "card", index=2),
            kill_in(server, "result", "round_settled"),
        ]
        bots.until("payout")
        rounds = [server.get(f"/api/rounds/{event['round']}").raise_for_status().json() for event in events]
        assert {round["shoe_number"] for round in rounds} == {1}
        assert rounds[1]["player"][1] == events[1]["card"]
        assert rounds[2]["winner"] == events[2]["winner"]
        assert_sound(server, bots)


def test_kills_in_each_phase_of_a_shoe(serve):
    server = serve(bank_config(betting_seconds=0.5))
    with Bots([server]) as bots:
        # So the phases keep coming round, and seeding lasts its full time.
        for bot in bots:
            bot.restless = True
        bots[0].seeding = False
        committed = kill_in(server, "pledging", "shoe_committed")
        closed = kill_in(server, "seeding", "pledges_closed")
        shuffled = kill_in(server, "betting", "betting_opened", number=1)
        revealed = server.connect().until("shoe_revealed")
        server.restart()
        bots.until("payout")
        assert_sound(server, bots)

    def file_of(event):
        return server.get(f"/api/shoes/{event['shoe']}/audit").raise_for_status().json()

    assert file_of(committed)["commitment"] == committed["commitment"]
    assert file_of(closed)["rounds"]
    assert file_of(shuffled)["rounds"][0]["id"] == shuffled["round"]
    assert file_of(revealed)["server_seed"] == revealed["server_seed"]


def test_a_kill_while_the_table_sleeps_keeps_its_shoe(serve):
    server = serve(bank_config(betting_seconds=0.2))
    with server.connect(server.guest()) as player:
        shoe = player.until("betting_opened")["shoe"]
    wait_for(lambda: saved_state(server)["phase"] == "waiting", "the table to sleep")
    server.restart()
    opened = server.connect(server.guest()).until("betting_opened")
    assert opened["shoe"] == shoe
    assert opened["number"] > 1


def test_an_open_window_starts_again_with_its_stakes(serve):
    server = serve({"tables": [{"id": "main", "betting_seconds": 120}]})
    guest = server.guest()
    before = server.connect(guest)
    bet = before.place({"banker": 500})
    (opened,) = before.seen("betting_opened")
    server.restart()
    after = server.connect(guest)
    window = after.snapshot if after.snapshot["seq"] > opened["seq"] else after.until("betting_opened")
    assert [window[key] for key in ("shoe", "round", "seal")] == [
        opened[key] for key in ("shoe", "round", "seal")
    ]
    assert window["closes_at"] > opened["closes_at"]
    assert after.snapshot["you"]["stakes"] == {"banker": 500}
    assert after.bet(bet["round"], {"banker": 500}) == bet


def test_sigterm_tells_the_players_and_loses_nothing(serve):
    server = serve(bank_config(betting_seconds=0.8))
    with Bots([server]) as bots:
        watcher = server.connect()
        bots.until("bet_accepted")
        assert server.terminate() == 0
        with pytest.raises(ConnectionClosed) as closed:
            watcher.until("nothing")
        assert closed.value.rcvd.code == 1012
        server.start()
        bots.until("payout")
        assert_sound(server, bots)
    assert "Traceback" not in server.output
