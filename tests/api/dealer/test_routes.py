"""A person deals real cards through the routes, and slips."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

import baccarat
from tests.support.dealer import NATURAL, REAL, SIX_CARDS, Pad
from tests.support.host import Host
from tests.support.server import LONG_WINDOWS


def test_a_round_with_slips_pays_once(serve, database_url):
    server = serve({"tables": [REAL | {"squeeze_seconds": 5}]}, database=database_url)
    host = Host(server)
    pad, ada = Pad(server, host), server.guest("Ada")
    socket = server.connect(ada)
    assert (socket.snapshot["phase"], socket.snapshot["rules"]["shoe"]) == ("waiting", "real")

    voided = pad.open()
    assert socket.until("shoe_committed")["commitment"] is None
    assert socket.bet(voided, {"tie": 500})["balance"] == 99_500
    assert pad.refusal("POST", "/tables/main/rounds") == "round_in_play"
    assert pad.refusal("DELETE", "/tables/main/shoe") == "round_in_play"
    assert pad.refusal("PUT", f"/rounds/{voided}/cards", cards=["AC"]) == "betting_open"
    pad.close(voided)
    assert pad.enter(voided, NATURAL[:3]) == "banker"
    pad.void(voided, "  A card   fell ")
    pad.void(voided)
    assert socket.until("round_voided")["reason"] == "A card fell"
    after = socket.until("snapshot")
    assert (after["phase"], after["cards"], after["cards_left"]) == ("waiting", [], 416)
    assert (after["you"]["balance"], after["you"]["stakes"]) == (100_000, {})
    assert pad.refusal("POST", f"/rounds/{voided}/settle", cards=NATURAL) == "stale"

    round = pad.open()
    opened = socket.until("betting_opened")
    assert (opened["number"], opened["seal"], opened["last_hand"]) == (1, None, False)
    socket.bet(round, {"banker": 1000})
    pad.close(round)
    pad.close(round)
    slipped = ["AC", "KH", "AD", "9S"]
    assert pad.enter(round, slipped) is None
    cards = f"/rounds/{round}/cards"
    assert pad.refusal("PUT", cards, cards=SIX_CARDS[:4]) == "stale"
    assert pad.refusal("PUT", cards, cards=[*slipped, "2C"]) == "not_called_for"
    assert pad.refusal("PUT", cards, cards=["10C"]) == "malformed"
    assert pad.enter(round, SIX_CARDS[:4], replaces=slipped) == "player"
    corrected = socket.until("snapshot")
    assert [dealt["card"] for dealt in corrected["cards"]] == SIX_CARDS[:4]
    assert (corrected["cards_left"], corrected["slip"]["round"]) == (412, round)
    assert pad.refusal("POST", f"/rounds/{round}/settle", cards=SIX_CARDS[:4]) == "unfinished"

    with ThreadPoolExecutor(4) as pads:
        assert set(pads.map(lambda _: pad.enter(round, SIX_CARDS), range(4))) == {None}
        assert pad.refusal("POST", f"/rounds/{round}/settle", cards=slipped) == "stale"
        list(pads.map(lambda _: pad.settle(round, SIX_CARDS), range(4)))
    assert socket.until("payout")["balance"] == 100_950
    dealt = [card for card in socket.seen("card") if card["round"] == round]
    assert [card["card"] for card in dealt] == [*slipped, *SIX_CARDS[4:]]
    assert {(card["next"], card["squeeze_until"]) for card in dealt} == {(None, None)}
    assert pad.refusal("POST", f"/rounds/{round}/void", reason="Too late") == "already_settled"
    assert pad.refusal("PUT", cards, cards=NATURAL, replaces=SIX_CARDS) == "already_settled"
    assert pad.refusal("PUT", cards, cards=SIX_CARDS[:5]) == "stale"
    assert pad.refusal("PUT", cards, cards=[*SIX_CARDS, "2C"]) == "not_called_for"

    pad.end_shoe()
    revealed = socket.until("shoe_revealed")
    assert (revealed["server_seed"], revealed["ended"]) == (None, "closed")
    numbers = [frame["seq"] for frame in socket.frames if "seq" in frame and frame["type"] != "snapshot"]
    assert numbers == list(range(1, len(numbers) + 1))
    assert [line["action"] for line in server.get("/api/log").json()["items"]] == [
        "correct_cards",
        "void_round",
    ]
    assert [(one["id"], one["seal"]) for one in server.get("/api/tables/main/rounds").json()["items"]] == [
        (round, None)
    ]
    assert server.get("/api/tables/main/shoes").json()["items"][0]["commitment"] is None
    assert server.get("/api/me", ada).json()["balance"] == 100_950
    file = server.get(f"/api/shoes/{revealed['shoe']}/audit")
    assert file.json()["voided"] == [{"id": voided, "cards": NATURAL[:3], "reason": "A card fell"}]
    assert not {"commitment", "server_seed", "seal"} & {*file.json(), *file.json()["rounds"][0]}
    assert baccarat.verify(file.content, allow_real=True).problems == ()
    assert host.do("GET", "/books") == {"ok": True, "problems": []}


def test_a_round_outlives_a_crash(serve):
    server = serve({"tables": [REAL]})
    pad, ada = Pad(server, Host(server)), server.guest("Ada")
    round = pad.open()
    server.connect(ada).bet(round, {"player": 1000})
    pad.close(round)
    pad.enter(round, NATURAL[:3])
    server.restart()
    assert pad.enter(round, NATURAL[:3]) == "banker"
    assert server.connect().snapshot["cards_left"] == 413
    pad.finish(round, NATURAL)
    server.restart()
    pad.settle(round, NATURAL)
    assert server.get("/api/me", ada).json()["balance"] == 101_000


@pytest.fixture(scope="module")
def casino(serve_for_module):
    tables = [
        REAL,
        REAL | {"id": "timed", "betting_seconds": 0.05},
        REAL | {"id": "board", "scoreboard": True},
        {"id": "sealed", **LONG_WINDOWS, "shuffle_seconds": 0},
        {"id": "blind", "shoe": "blind", **LONG_WINDOWS},
    ]
    server = serve_for_module({"tables": tables})
    return server, Host(server)


def test_betting_closes_on_time_and_the_host_is_obeyed_between_rounds(casino):
    server, host = casino
    pad, socket = Pad(server, host, "timed"), server.connect(table="timed")
    round = pad.open()
    socket.until("betting_closed")
    host.edit("timed", status="paused")
    pad.finish(round, NATURAL)
    socket.until("snapshot", phase="paused")
    assert pad.refusal("POST", "/tables/timed/rounds") == "table_not_open"
    host.edit("timed", status="open")
    round = pad.open()
    host.do("DELETE", "/tables/timed/shoe")
    pad.finish(round, NATURAL)
    assert socket.until("shoe_revealed")["ended"] == "closed"


def test_a_scoreboard_takes_no_bets(casino):
    server, host = casino
    pad, socket = Pad(server, host, "board"), server.connect(server.guest(), "board")
    round = pad.open()
    assert socket.snapshot["scoreboard"] is True
    assert socket.bet(round, {"player": 100})["code"] == "betting_closed"
    assert pad.enter(round, NATURAL) is None
    assert host.request("PATCH", "/tables/sealed", setup={"scoreboard": True}).status_code == 422


@pytest.mark.parametrize("table", ["sealed", "blind"])
def test_a_table_that_deals_its_own_cards_refuses_every_route(casino, table):
    server, host = casino
    pad, socket = Pad(server, host), server.connect(server.guest(), table)
    round = socket.place({"player": 100})["round"]
    refusals = {
        pad.refusal("POST", f"/tables/{table}/rounds"),
        pad.refusal("POST", f"/rounds/{round}/close"),
        pad.refusal("PUT", f"/rounds/{round}/cards", cards=NATURAL, replaces=[]),
        pad.refusal("POST", f"/rounds/{round}/settle", cards=NATURAL),
        pad.refusal("POST", f"/rounds/{round}/void", reason="The house is losing"),
        pad.refusal("DELETE", f"/tables/{table}/shoe"),
    }
    assert refusals == {"not_real"}
    assert server.connect(table=table).snapshot["round"] == round


def test_a_dealers_link_is_for_one_table_until_it_is_taken_back(casino):
    server, host = casino
    link = host.do("POST", "/roles", role="dealer", table="main")
    token = server.post("/api/roles/session", json={"token": link["url"].split("#")[1]}).json()["token"]
    pad = Pad(server, SimpleNamespace(headers={"Authorization": f"Bearer {token}"}))
    round = pad.open()
    assert pad.request("POST", "/tables/board/rounds").status_code == 403
    assert Pad(server, server.guest()).request("POST", f"/rounds/{round}/close").status_code == 403
    assert Pad(server, host).request("POST", "/rounds/nothing/close").status_code == 404
    pad.void(round)
    assert server.get("/api/log").json()["items"][0]["role"] == "dealer"
    host.do("DELETE", f"/roles/{link['id']}")
    assert pad.request("POST", "/tables/main/rounds").status_code == 401
