"""Tournaments through a real server's routes and sockets."""

import csv
import io

import pytest

from baccarat import verify
from tests.support.casino import bet, failure, handshake_status, open_round
from tests.support.dealer import NATURAL, Pad
from tests.support.tournament import STACK, Follower, enter, key_of, order


def made(casino, entrants=0, **options):
    tournament = casino.host.do("POST", "/tournaments", **order(**options))
    guests = [casino.guest(f"Guest {number}") for number in range(entrants)]
    for guest in guests:
        enter(casino, tournament, guest)
    return tournament, guests


def set_status(casino, tournament, status):
    return casino.host.request("PATCH", f"/tournaments/{tournament['id']}", status=status)


def read(casino, tournament, path="", guest=None, **params):
    answer = casino.get(
        f"/api/tournaments/{tournament['id']}{path}", guest, params=key_of(tournament) | params
    )
    assert answer.is_success, answer.text
    return answer


def test_heats_and_a_final_are_played_to_the_end_with_nobody_connected(casino):
    stages = [{"hands": 2, "seats": 3, "advance": 1}, {"hands": 1}]
    tournament, guests = made(casino, 4, stages=stages, betting="turns", setup={"betting_ms": 5})
    assert tournament["stages"] == stages
    with Follower(casino, tournament, guests[0]) as follower:
        waiting = follower.until(lambda update: update["connected"] == 1)
        assert [one["here"] for one in waiting["arrivals"]] == [False, False, False, True]
        started = set_status(casino, tournament, "running").json()
        assert [table["stage"] for table in started["tables"]][:2] == [1, 1]
        ended = follower.until(lambda update: update["tournament"]["status"] == "finished")
    # Everyone forfeits alike, so all four go on, and they share the title after five more hands.
    assert (ended["you"]["rank"], ended["you"]["chips"], ended["go_to"]) == (1, STACK - 6000, None)
    assert [table["hand"] for table in read(casino, tournament).json()["tables"]] == [2, 2, 6]
    chart = read(casino, tournament, "/chart").json()
    assert [line["chips"] for line in chart["lines"]] == [list(range(STACK, 3999, -1000))] * 4
    first = read(casino, tournament, "/standings", limit=3).json()
    assert len(read(casino, tournament, "/standings", cursor=first["next"]).json()["items"]) == 1
    rows = list(
        csv.reader(io.StringIO(read(casino, tournament, "/standings.csv").content.decode("utf-8-sig")))
    )
    assert (len(rows), rows[1][0], rows[1][5]) == (5, "1", "40.00")
    assert casino.host.do("GET", "/books") == {"ok": True, "problems": []}

    # A finished table has no dealer, and its room is opened when it is asked for.
    casino.restart()
    final = read(casino, tournament, "/tables", stage=2).json()["items"][0]
    assert (final["players"], final["finished"]) == (4, True)
    audit = casino.get(f"/api/shoes/{final['shoes'][0]}/audit")
    assert verify(audit.content).ok and audit.json()["ended"] == "closed"
    with casino.connect(guests[0], final["id"]) as socket:
        assert socket.snapshot["you"]["balance"] == STACK - 6000
        assert socket.receive()["finished"]
    assert casino.me(guests[0])["balance"] == 100_000


def test_a_table_has_its_own_wallet_and_only_its_players_bet(casino):
    tournament, (ada, bo) = made(casino, 2)
    table = set_status(casino, tournament, "running").json()["tables"][0]["id"]
    assert table not in [one["id"] for one in casino.get("/api/tables").json()["items"]]
    ordinary = casino.table()
    with (
        casino.connect(ada, table) as playing,
        casino.connect(bo, table) as idle,
        casino.connect(casino.guest("Cy"), table) as stranger,
        casino.sit(ada, ordinary) as elsewhere,
    ):
        assert playing.snapshot["tournament"] == tournament["id"]
        assert bet(playing, {"banker": 2000})["balance"] == STACK - 2000
        round = open_round(playing)
        assert stranger.bet("gone", {"banker": 1000})["code"] == "not_entered"
        for type, fields in (("new_shoe", {"shoe": "any"}), ("fresh_stack", {})):
            playing.send(type, **fields)
            assert playing.until("error")["code"] == "wrong_phase"
        casino.host.do("POST", f"/players/{ada.id}/grants", amount=700)
        assert elsewhere.until("balance")["balance"] == 100_700
        outcomes = casino.get(f"/api/tables/{table}/outcomes", ada).json()["items"]
        assert [one["you"]["chips"] for one in outcomes] == [STACK - 2000, STACK + 1900, STACK]
        playing.send("deal", round=round)
        idle.send("deal", round=round)
        assert idle.until("balance")["balance"] == STACK - 1000
        paid = playing.until("payout")
        assert playing.until("leaderboard")["you"]["chips"] == paid["balance"]
        elsewhere.send("ping")
        elsewhere.until("pong")
        assert (playing.seen("balance"), idle.seen("payout"), len(elsewhere.seen("balance"))) == ([], [], 1)
    assert casino.get("/api/me/rounds", ada).json()["items"] == []
    assert len(casino.get(f"/api/tables/{table}/rounds", ada).json()["items"][0]["bets"]) == 1
    assert casino.me(ada)["net"] == 0
    assert failure(casino.host.request("PATCH", f"/tables/{table}", status="closed")) == (
        409,
        "tournament_table",
    )


def test_a_pause_and_a_cancel_wait_for_the_hand_and_it_runs_again(casino):
    tournament, guests = made(casino, 2, stages=[{"hands": 9}], betting="turns")
    table = set_status(casino, tournament, "running").json()["tables"][0]["id"]
    sockets = {guest.id: casino.connect(guest, table) for guest in guests}
    one = sockets[guests[0].id]

    def play_hand(status):
        board = one.until("leaderboard")
        while board["turn"] is None:
            board = one.until("leaderboard")
        first, second = (sockets[player] for player in board["order"])
        assert set_status(casino, tournament, status).json()["status"] == status
        second.send("deal", round=board["round"])
        assert second.until("error")["code"] == "not_your_turn"
        first.send("deal", round=board["round"])
        second.until("turn", round=board["round"], player=second.snapshot["you"]["player"])
        second.send("deal", round=board["round"])
        one.until("round_settled")

    play_hand("paused")
    one.until("snapshot", phase="paused")
    set_status(casino, tournament, "running")
    play_hand("cancelled")
    assert one.until("shoe_revealed")["ended"] == "closed"
    assert failure(set_status(casino, tournament, "running")) == (409, "wrong_status")
    again = casino.host.do("POST", f"/tournaments/{tournament['id']}/again")
    assert (again["status"], again["entrants"]) == ("registering", 2)
    assert casino.host.do("POST", f"/tournaments/{tournament['id']}/again")["id"] == again["id"]
    assert read(casino, tournament).json()["next"] == again["id"]
    logged = [
        line["action"] for line in casino.host_log() if line["details"].get("tournament") == tournament["id"]
    ]
    assert logged[::-1] == [
        f"{action}_tournament" for action in ("create", "start", "pause", "resume", "cancel")
    ]
    for socket in sockets.values():
        socket.close()


def test_entry_and_the_start_are_refused_with_their_cause(casino):
    tournament, guests = made(casino, 10, betting="turns")
    path, console = f"/api/tournaments/{tournament['id']}/entry", f"/tournaments/{tournament['id']}"
    assert enter(casino, tournament, guests[0])["entrants"] == 10
    assert failure(set_status(casino, tournament, "running")) == (409, "too_many_entrants")
    assert failure(set_status(casino, tournament, "paused")) == (409, "wrong_status")
    assert casino.request("DELETE", path, guests[9]).json()["you"] is None
    assert casino.host.do("DELETE", f"{console}/entrants/{guests[8].id}")["entrants"] == 8
    assert casino.host.do("PUT", console, **order(name="Plate"))["name"] == "Plate"
    assert set_status(casino, tournament, "running").json()["status"] == "running"
    assert enter(casino, tournament, guests[0])["you"]["table"]
    for late in (
        casino.post(path, guests[9]),
        casino.request("DELETE", path, guests[0]),
        casino.host.request("DELETE", f"{console}/entrants/{guests[0].id}"),
        casino.host.request("PUT", console, **order()),
    ):
        assert failure(late) == (409, "entry_closed")
    assert failure(set_status(casino, made(casino, 1)[0], "running")) == (409, "too_few_entrants")
    wrong_types = [{"stack": "lots"}, {"stack": 1.5}, {"name": 7}, {"secret_bets": None}, {"stages": [3]}]
    for wrong in ({"stack": 900}, *wrong_types):
        refused = casino.host.request("POST", "/tournaments", **order() | wrong)
        assert failure(refused) == (422, "invalid_setting")
        assert next(iter(wrong)) in refused.json()["message"]
    assert failure(casino.host.request("POST", "/tournaments", **order(prize=1))) == (422, "malformed")
    assert casino.host.do("POST", "/tournament-plans", **order(), entrants=7)["stages"][0]["seats"] == 7


def test_a_private_tournament_and_its_tables_take_its_code(casino):
    stages = [{"hands": 1, "seats": 2, "advance": 1}, {"hands": 1}]
    tournament, guests = made(casino, 4, private=True, stages=stages)
    id, code = tournament["id"], tournament["code"]
    tables = [table["id"] for table in set_status(casino, tournament, "running").json()["tables"]]
    for path in ("", "/standings", "/standings.csv", "/entrants", "/tables", "/chart", "/invite"):
        assert failure(casino.get(f"/api/tournaments/{id}{path}", guests[0])) == (404, "not_found")
        read(casino, tournament, path, guests[0])
    for table in tables:
        assert handshake_status(casino, guests[0], table) == 404
        casino.connect(guests[0], table, key=code).close()
    with pytest.raises(Exception, match="404"):
        Follower(casino, tournament | {"code": "WRONG"})
    assert casino.get(f"/j/{code.lower()}").headers["location"] == f"/tournaments/{id}?key={code}"
    assert id not in casino.get("/api/tournaments").text + str(casino.host_log())
    assert id in str(casino.host_log(key=code))
    assert id in str(casino.host_log(guests[0]))
    assert casino.host.do("GET", "/tournaments")["items"][0]["id"] == id


def test_real_cards_decide_a_tournament_and_a_voided_hand_does_not_count(casino):
    tournament, (ada, bo) = made(casino, 2, stages=[{"hands": 1}], setup={"shoe": "real"})
    table = set_status(casino, tournament, "running").json()["tables"][0]["id"]
    pad = Pad(casino, casino.host, table)
    with casino.connect(ada, table) as socket, Follower(casino, tournament, bo) as follower:
        voided = pad.open()
        assert socket.bet(voided, {"banker": 5000})["balance"] == STACK - 5000
        pad.void(voided)
        round = pad.open()
        assert socket.bet(round, {"player": 2000})["balance"] == STACK - 2000
        pad.finish(round, NATURAL)
        assert pad.refusal("POST", f"/tables/{table}/rounds") == "table_not_open"
        ended = follower.until(lambda update: update["tournament"]["status"] == "finished")
    assert [one["chips"] for one in ended["leaders"]] == [STACK + 2000, STACK - 1000]
    assert casino.host.do("GET", "/books")["problems"] == []


def test_a_host_cannot_take_the_id_that_a_stage_will_need(casino):
    tournament, _ = made(casino)
    refused = casino.host.request("POST", "/tables", id=f"{tournament['id']}-2-1")
    assert (refused.status_code, refused.json()["code"]) == (409, "id_taken")
    casino.host.do("POST", "/tables", id="highroller-2-1")
