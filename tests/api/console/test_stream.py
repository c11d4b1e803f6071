"""A stream's link watches one table or tournament, and learns nothing that would let anyone in."""

import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from baccarat.game.codes import masked
from tests.support.host import Host
from tests.support.process import PATIENCE_SECONDS
from tests.support.table_socket import Guest, TableSocket
from tests.support.tournament import enter, order


def make_link(host, table="main", **more):
    made = host.do("POST", "/roles", role="stream", table=table, **more)
    return Guest(made["id"], "stream", made["url"].split("#")[1])


def watch(server, link, table="main", headers=None):
    return TableSocket(f"ws://127.0.0.1:{server.port}/ws/tables/{table}?stream={link.token}", headers)


def follow(server, link, tournament):
    return connect(
        f"ws://127.0.0.1:{server.port}/ws/tournaments/{tournament}?stream={link.token}", proxy=None
    )


def updates(socket):
    while True:
        yield json.loads(socket.recv(PATIENCE_SECONDS))


def assert_refused(server, link, table="main"):
    with pytest.raises(InvalidStatus, match="404"):
        watch(server, link, table)


def assert_cut(socket):
    with pytest.raises(ConnectionClosed, match="4001"):
        socket.until("nothing")


def test_a_code_is_masked_however_it_is_typed():
    assert masked("AB23", b"?key=AB23, ab-23 or A B 2 3; AB2") == b"?key=****, ***** or *******; AB2"
    assert masked(None, b"AB23") == b"AB23"


def test_it_only_watches_and_never_meets_the_code(serve):
    server = serve({"tables": [{"id": "main"}, {"id": "other"}]})
    host = Host(server)
    code = host.edit(private=True)["code"]
    link = make_link(host)
    named = server.guest(code)
    player = server.connect(named, key=code)
    player.send("chat", text=f"Come to {code.lower()}")
    player.until("chat")

    with watch(server, link, headers=named.headers) as stream:
        assert stream.snapshot["you"] is None
        stream.send("chat", text="Hello")
        assert stream.until("error")["code"] == "not_signed_in"
        host.do("PATCH", "/club", announcement=f"Join with {code}")
        round_id = player.place({"banker": 500})["round"]
        assert stream.bet(round_id, {"banker": 500})["code"] == "not_signed_in"
        player.send("deal", round=round_id)
        player.until("round_settled", round=round_id)
        player.send("chat", text=f"Again {code}")
        stream.until("chat", text="Again **********")

    route = "/api/stream/tables/main"
    answers = [server.get(route + path, link) for path in ("", "/standings", f"/rounds/{round_id}")]
    assert [answer.status_code for answer in answers] == [200] * 3
    seen = server.get(f"/api/tables/main/standings?key={code}").text
    assert code in seen
    assert answers[1].json() == json.loads(seen.replace(code, "*" * 10))
    assert code not in (json.dumps(stream.frames) + "".join(answer.text for answer in answers)).upper()

    for path in ("", "/invite", "/standings"):
        assert server.get(f"/api/tables/main{path}?key={link.token}", link).status_code == 404
    other = make_link(host, "other")
    assert server.get(f"/api/stream/tables/other/rounds/{round_id}", other).status_code == 404
    assert_refused(server, other)
    assert_refused(server, named)


def test_it_outlives_a_new_code_and_a_restart_until_it_is_revoked(serve):
    server = serve()
    host = Host(server)
    host.edit(private=True)
    link, spare = make_link(host), make_link(host)
    with watch(server, link) as stream:
        host.do("POST", "/tables/main/code")
        stream.until("host_acted")
        stream.send("ping")
        stream.until("pong")
    server.stop()
    server.start()
    with watch(server, link) as stream, watch(server, spare) as kept:
        host.do("DELETE", f"/roles/{link.id}")
        assert_cut(stream)
        assert_refused(server, link)
        assert server.get("/api/stream/tables/main", link).status_code == 401
        kept.send("ping")
        kept.until("pong")
        host.do("DELETE", "/sessions")
        assert_cut(kept)


def test_a_tournaments_link_watches_every_stage_and_the_next_run_until_it_is_revoked(serve):
    server = serve()
    host = Host(server)
    stages = [{"hands": 1, "seats": 2, "advance": 1}, {"hands": 1}]
    cup = host.do("POST", "/tournaments", **order(stages, {"betting_ms": 5}, private=True))
    id, code = cup["id"], cup["code"]
    link, other = make_link(host, None, tournament=id), make_link(host)
    for name in ("Ann", "Bo", "Cy", code):
        enter(server, cup, server.guest(name))
    for wrong in ({"role": "dealer"}, {"role": "moderator"}, {"role": "stream", "table": "main"}):
        assert host.request("POST", "/roles", tournament=id, **wrong).json()["code"] == "invalid_setting"
    assert host.request("POST", "/roles", role="stream", tournament="nothing").status_code == 404
    assert_refused(server, link)
    with pytest.raises(InvalidStatus, match="404"):
        follow(server, other, id)

    with follow(server, link, id) as stream:
        heard = updates(stream)
        host.do("PATCH", "/club", announcement=f"Join with {code}")
        seen = [next(one for one in heard if one["club"]["announcement"] == "Join with **********")]
        heat = host.do("PATCH", f"/tournaments/{id}", status="running")["tables"][0]["id"]
        seen.append(next(one for one in heard if one["tournament"]["status"] == "finished"))
        for path in ("", "/standings", "/tables"):
            seen.append(server.get(f"/api/stream/tournaments/{id}{path}", link).json())
            keyed = server.get(f"/api/tournaments/{id}{path}?key={code}").text
            assert seen[-1] == json.loads(keyed.replace(code, "*" * 10))
        assert code not in json.dumps(seen)
        assert id not in server.get("/api/log").text

        again = host.do("POST", f"/tournaments/{id}/again")["id"]
        make_link(host, heat)
        listed = [(one["table"], one["tournament"]) for one in host.do("GET", "/roles")["items"]]
        assert listed == [(None, again), ("main", None), (None, again)]
        with follow(server, link, again) as later, watch(server, link, seen[1]["watch"]) as final:
            assert final.until("leaderboard")["stage"] == 2
            host.do("DELETE", f"/roles/{link.id}")
            assert_cut(final)
            for rest in (heard, updates(later)):
                with pytest.raises(ConnectionClosed, match="4001"):
                    list(rest)
    assert server.get(f"/api/stream/tournaments/{id}", link).status_code == 401


def test_revoking_it_cuts_its_sockets_on_another_node(serve, postgres_url, nats):
    shared = {"database": postgres_url, "flags": ["--bus", nats.url]}
    host = Host(serve(**shared))
    host.edit(private=True)
    cup = host.do("POST", "/tournaments", **order([{"hands": 1}], {}, private=True))["id"]
    link, cups_link = make_link(host), make_link(host, None, tournament=cup)
    there = serve(**shared)
    with watch(there, link) as stream, follow(there, cups_link, cup) as followed:
        host.do("DELETE", f"/roles/{link.id}")
        assert_cut(stream)
        host.do("DELETE", f"/roles/{cups_link.id}")
        with pytest.raises(ConnectionClosed, match="4001"):
            list(updates(followed))
