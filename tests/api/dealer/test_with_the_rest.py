"""Real cards meet tournaments and backups."""

import pytest

import baccarat
from tests.support.dealer import NATURAL, REAL, SIX_CARDS, Pad
from tests.support.host import Host
from tests.support.server import run_cli
from tests.support.tournament import STACK, Follower, enter, order


@pytest.mark.parametrize("betting", ["together", "turns"])
def test_a_voided_hand_counts_for_nothing_in_a_tournament(serve, betting):
    server = serve()
    host, guests = Host(server), [server.guest("Ada"), server.guest("Bo")]
    cup = host.do("POST", "/tournaments", **order([{"hands": 1}], {"shoe": "real"}, betting=betting))
    for guest in guests:
        enter(server, cup, guest)
    table = host.do("PATCH", f"/tournaments/{cup['id']}", status="running")["tables"][0]["id"]
    pad, sockets = Pad(server, host, table), {guest.id: server.connect(guest, table) for guest in guests}
    watcher = server.connect(table=table)
    assert watcher.snapshot["phase"] == "waiting"

    def open_and_bet():
        round = pad.open()
        bettor = watcher.until("turn", round=round)["player"]["id"] if betting == "turns" else guests[0].id
        sockets[bettor].send(
            "bet", round=round, revision=1, stakes={"player": 2000}, secret=betting == "turns"
        )
        assert sockets[bettor].until("bet_accepted", "bet_rejected")["balance"] == STACK - 2000
        return round, bettor

    round, first = open_and_bet()
    pad.void(round)
    assert sockets[first].until("snapshot")["you"]["balance"] == STACK
    round, bettor = open_and_bet()
    assert bettor == first
    with Follower(server, cup) as follower:
        pad.finish(round, NATURAL)
        follower.until(lambda update: update["tournament"]["status"] == "finished")
    pad.settle(round, NATURAL)
    assert pad.refusal("POST", f"/tables/{table}/rounds") == "table_not_open"
    standings = server.get(f"/api/tournaments/{cup['id']}/standings").json()["items"]
    assert [row["chips"] for row in standings] == [STACK + 2000, STACK - 1000]
    assert watcher.until("shoe_revealed")["ended"] == "closed"
    assert host.do("GET", "/books") == {"ok": True, "problems": []}


def test_a_backup_carries_voided_rounds_and_a_restore_voids_the_one_in_play(serve, database_url, tmp_path):
    server = serve({"tables": [REAL]}, database=database_url)
    pad, ada = Pad(server, Host(server)), server.guest("Ada")
    socket, where, file = server.connect(ada), ["--database", database_url], tmp_path / "table.backup"
    for finish in (pad.void, pad.void, lambda round: pad.finish(round, SIX_CARDS), pad.close):
        round = pad.open()
        socket.bet(round, {"banker": 1000})
        finish(round)
    pad.enter(round, NATURAL[:2])
    shoe = socket.seen("betting_opened")[0]["shoe"]
    assert run_cli("backup", file, *where).returncode == 0
    server.stop()
    assert run_cli("restore", file, *where, "--force").returncode == 0
    assert run_cli("check", *where).returncode == 0

    server.start()
    assert server.get("/api/me", ada).json()["balance"] == 100_950
    audit = server.get(f"/api/shoes/{shoe}/audit")
    assert [(one["cards"], one["reason"]) for one in audit.json()["voided"]] == [
        ([], "Misdeal"),
        ([], "Misdeal"),
        (NATURAL[:2], "restored"),
    ]
    assert baccarat.verify(audit.content, allow_real=True).ok
    pad.finish(pad.open(), NATURAL)
