import csv
import io
from decimal import Decimal

import pytest

from tests.support.casino import TIMES, play
from tests.support.host import Host

NAME = '=1+1;"李"'


@pytest.fixture(scope="module")
def played(serve_for_module):
    """Three rounds and a revealed shoe, with the player's payouts."""
    server = serve_for_module(
        {"tables": [{"id": "main", "name": "007", "betting_seconds": 600, "shuffle_seconds": 0}]}
    )
    guest = server.guest(NAME)
    socket = server.connect(guest)
    for number in (1, 2, 3):
        round = socket.place({"banker": 100 * number, "player": 100})["round"]
        shoe = socket.seen("betting_opened")[0]["shoe"]
        assert server.get(f"/api/rounds/{round}").status_code == 404
        assert server.get(f"/api/shoes/{shoe}/audit").status_code == 409
        if number == 3:
            socket.send("new_shoe", shoe=shoe)
        socket.send("deal", round=round)
        socket.until("payout")
    socket.until("shoe_committed")
    return server, guest, shoe, socket.seen("payout")


def test_a_round_is_as_in_the_audit_file_and_links_to_its_neighbours(played):
    server, _, shoe, _ = played
    first, second, third = server.get(f"/api/shoes/{shoe}/audit").json()["rounds"]
    answer = server.get(f"/api/rounds/{second['id']}").json()
    assert answer.items() >= (second | {"shoe": shoe, "previous": first["id"], "next": third["id"]}).items()


def test_the_audit_file_is_the_same_bytes_however_it_is_sent(played):
    server, _, shoe, _ = played
    plain = server.get(f"/api/shoes/{shoe}/audit", headers={"Accept-Encoding": "identity"})
    packed = server.get(f"/api/shoes/{shoe}/audit", headers={"Accept-Encoding": "gzip"})
    assert (plain.headers.get("content-encoding"), packed.headers["content-encoding"]) == (None, "gzip")
    assert plain.content == packed.content
    assert server.get(f"/api/shoes/{shoe}").json()["audit_bytes"] == len(plain.content)


def test_pages_follow_their_cursors_newest_first(played):
    server, guest, _, payouts = played
    for path in ("/api/me/rounds", "/api/tables/main/rounds"):
        first = server.get(path, guest, params={"limit": 2}).json()
        last = server.get(path, guest, params={"limit": 2, "cursor": first["next"]}).json()
        assert [item["id"] for item in first["items"] + last["items"]] == [
            paid["round"] for paid in payouts[::-1]
        ]
        assert last["next"] is None
    shoes = server.get("/api/tables/main/shoes").json()["items"]
    assert [(shoe["number"], shoe["ended"], shoe["rounds"]) for shoe in shoes] == [
        (2, None, 0),
        (1, "requested", 3),
    ]


def test_the_export_keeps_names_as_text_and_amounts_exact(played):
    server, guest, _, payouts = played
    export = server.get("/api/me/rounds.csv", guest).content
    assert export.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(export.decode("utf-8-sig"))))
    assert {(row["Name"], row["Table"]) for row in rows} == {(f"'{NAME}", "'007")}
    assert [row["Stake"] for row in rows] == ["4.00", "3.00", "2.00"]
    assert [Decimal(row["Balance after"]) * 100 for row in rows] == [
        paid["balance"] for paid in payouts[::-1]
    ]
    assert sum(Decimal(row["Net"]) for row in rows) * 100 == payouts[-1]["balance"] - 100_000


def test_standings_are_net_results(played):
    server, guest, _, payouts = played
    standings = server.get("/api/tables/main/standings").json()
    assert standings["shoe"] == []
    listed = [(line["player"]["id"], line["net"], line["rounds"]) for line in standings["evening"]]
    assert listed == [(guest.id, payouts[-1]["balance"] - 100_000, 3)]


def test_the_whole_history_adds_up_and_links_with_only_the_keys_given(serve):
    server = serve()
    host, guest = Host(server), server.guest()
    table = host.do("POST", "/tables", id="den", setup=TIMES, private=True)
    paid = play(server.connect(guest, "den", key=table["code"]), {"player": 100})
    host.do("POST", f"/players/{guest.id}/grants", amount=200)

    def export(name, *keys):
        text = server.get(f"/api/me/{name}.csv", guest, params={"key": keys}).content.decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text)))

    rows = export("history", "ANOTHER", table["code"])
    assert [(row["Entry"], row["Chips issued"]) for row in rows] == [
        ("grant", "2.00"),
        ("round", ""),
        ("welcome", "1000.00"),
    ]
    total = sum(Decimal(row["Net"] or row["Chips issued"]) for row in rows)
    assert total == Decimal(rows[0]["Balance after"]) == Decimal(paid["balance"] + 200) / 100
    [round] = export("rounds", table["code"])
    assert round.items() < rows[1].items()
    assert round["Replay"] == f"{server.url}/rounds/{paid['round']}?key={table['code']}"
    assert export("rounds", "ANOTHER")[0]["Replay"] == f"{server.url}/rounds/{paid['round']}"

    first = server.get("/api/me/history?limit=2", guest).json()
    [welcome] = server.get("/api/me/history", guest, params={"cursor": first["next"]}).json()["items"]
    assert (welcome["kind"], welcome["in_play"]) == ("welcome", 0)
    assert server.get("/api/me/history?cursor=7", guest).json()["code"] == "invalid_cursor"
