"""A real server under betting bots, ended by a signal."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.bank import assert_sound, bank_config
from tests.support.bot import Bots

ENDLESS_WINDOW = {"tables": [{"id": "main", "betting_seconds": 120}]}


def kill_at(server, type, **fields):
    """kill -9 the moment that an event arrives, and start again. Returns the event."""
    event = server.connect().until(type, **fields)
    server.restart()
    return event


def test_kills_in_each_phase_of_a_round(serve, database_url):
    server = serve(
        bank_config(betting_seconds=1, card_seconds=0.1, result_seconds=0.4), database=database_url
    )
    with Bots([server]) as bots:
        bots.until("bet_accepted")
        server.restart()
        moments = [("betting_closed", {}), ("card", {"index": 2}), ("round_settled", {})]
        interrupted = [kill_at(server, type, **fields)["round"] for type, fields in moments]
        bots.until("payout")
        rounds = [server.get(f"/api/rounds/{id}").raise_for_status().json() for id in interrupted]
        assert {round["shoe_number"] for round in rounds} == {1}
        assert_sound(server, bots)


def test_kills_in_each_phase_of_a_shoe(serve, database_url):
    server = serve(bank_config(betting_seconds=0.7), database=database_url)
    with Bots([server]) as bots:
        # So the phases keep coming round, and seeding lasts its full time.
        for bot in bots:
            bot.restless = True
        bots[0].seeding = False
        moments = ["shoe_committed", "pledges_closed", "shoe_shuffled", "shoe_revealed"]
        interrupted = [kill_at(server, type) for type in moments]
        bots.until("payout")
        assert_sound(server, bots)
    files = [server.get(f"/api/shoes/{event['shoe']}/audit").json() for event in interrupted]
    assert files[0]["commitment"] == interrupted[0]["commitment"]
    assert files[2]["seal"] == interrupted[2]["seal"]
    assert files[3]["server_seed"] == interrupted[3]["server_seed"]


def test_an_open_window_starts_again_with_its_stakes(serve, database_url):
    server = serve(ENDLESS_WINDOW, database=database_url)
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


def test_sigterm_tells_the_players_and_loses_nothing(serve, database_url):
    server = serve(bank_config(betting_seconds=1), database=database_url)
    with Bots([server]) as bots:
        watcher = server.connect()
        bots.until("bet_accepted")
        server.terminate()
        with pytest.raises(ConnectionClosed) as closed:
            watcher.until("nothing")
        assert closed.value.rcvd.code == 1012
        server.start()
        bots.until("payout")
        assert_sound(server, bots)
    assert "Traceback" not in server.output
