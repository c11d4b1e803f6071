"""Bad input gets a clear answer, and harms nobody else."""

import contextlib
import json
import socket as sockets

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.process import wait_for
from tests.support.server import run_cli
from tests.support.table_socket import Guest, TableSocket

ON_DEMAND = {"id": "main", "betting_seconds": 600, "shuffle_seconds": 0}
UNTHROTTLED = {"messages_per_second": 1_000_000}


@pytest.fixture(scope="module")
def server(serve_for_module):
    return serve_for_module({"tables": [ON_DEMAND]})


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.until("never")
    return closed.value.rcvd and closed.value.rcvd.code


def handshake_refusal(server, *arguments, **options):
    with pytest.raises(InvalidStatus) as refusal:
        server.connect(*arguments, **options)
    return refusal.value.response.status_code, json.loads(refusal.value.response.body)["code"]


@pytest.mark.parametrize(
    ("frame", "sent"),
    [
        ("", None),
        ("{", None),
        ("[]", None),
        ("[" * 4000, None),
        (b'{"type": "ping"}', None),
        ('{"type": 7}', None),
        ('{"type": "\\ud800"}', None),
        ('{"type": "dance"}', "dance"),
        ('{"type": "bet"}', "bet"),
        ('{"type": "bet", "round": "r", "revision": true, "stakes": {}}', "bet"),
        ('{"type": "bet", "round": "r", "revision": 1e400, "stakes": {}}', "bet"),
        ('{"type": "bet", "round": "r", "revision": 1, "stakes": []}', "bet"),
        ('{"type": "pledge", "shoe": "s", "pledge": "ABC"}', "pledge"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_frame_gets_an_error_and_the_socket_stays_open(server, frame, sent):
    socket = server.connect()
    socket.connection.send(frame)
    error = socket.until("error")
    assert (error["code"], error["for"]) == ("malformed", sent)
    socket.connection.send(['{"type":', ' "ping", "unknown": 1}'])
    assert socket.until("pong")["now"] >= socket.snapshot["now"]


def test_a_watcher_may_only_watch(server):
    socket = server.connect()
    answer = socket.bet("any", {"tie": 100})
    assert (answer["type"], answer["code"], answer["you"]) == ("bet_rejected", "not_signed_in", None)
    socket.send("seed", shoe="any", seed="0" * 64)
    assert socket.until("error", code="not_signed_in")["for"] == "seed"


def test_a_frame_may_have_4_kib_and_no_more(server):
    socket = server.connect()
    socket.connection.send('{"type": "ping"}'.ljust(4096))
    socket.until("pong")
    socket.connection.send('{"type": "ping"}'.ljust(4097))
    assert close_code(socket) == 1009


def test_text_that_is_not_utf_8_closes_the_socket(server):
    socket = server.connect()
    socket.connection.send(b'"\xff"', text=True)
    assert close_code(socket) == 1007


def test_a_flood_is_warned_and_then_closed_while_others_play_on(server):
    player, flooder = server.connect(server.guest()), server.connect(server.guest())
    with contextlib.suppress(ConnectionClosed):
        for _ in range(2000):
            flooder.send("ping")
    assert close_code(flooder) == 1008
    assert len(flooder.seen("pong")) >= 40
    assert flooder.seen("error")[0]["code"] == "rate_limited"
    assert player.place({"tie": 100})["balance"] == 99_900


def test_a_client_that_never_reads_is_dropped_while_others_play_on(serve):
    server = serve({"limits": UNTHROTTLED, "tables": [ON_DEMAND]})
    player = server.connect(server.guest())
    deaf = sockets.create_connection(("127.0.0.1", server.port))
    deaf.sendall(
        b"GET /ws/tables/main HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
    )
    assert deaf.recv(12) == b"HTTP/1.1 101"
    with deaf, pytest.raises(ConnectionError):
        for _ in range(100_000):
            deaf.sendall(b"\x81\x81\0\0\0\0?" * 100)
    assert 'baccarat_sockets_dropped_total{reason="slow"} 1.0' in server.get("/metrics").text
    assert player.place({"tie": 100})["balance"] == 99_900


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=5,
)


def test_a_fuzzed_socket_harms_no_other_player(serve, database_url):
    server = serve({"limits": UNTHROTTLED, "tables": [ON_DEMAND]}, database=database_url)
    honest = server.connect(server.guest())
    accepted = honest.place({"player": 100, "banker": 100})
    fuzzer = server.connect(server.guest())
    plausible = {
        "round": st.just(accepted["round"]),
        "shoe": st.just(fuzzer.snapshot["shoe"]),
        "revision": st.integers(-1, 300),
        "stakes": st.dictionaries(
            st.sampled_from(["tie", "banker", "\0"]), st.integers(-1, 9).map(lambda n: n * 100) | VALUES
        ),
        "pledge": st.just("a" * 64),
        "seed": st.just("b" * 64),
        "text": st.text(st.characters(), max_size=210),
        "emoji": st.just("🔥"),
    }
    types = st.sampled_from(
        ["bet", "bet", "pledge", "seed", "deal", "new_shoe", "fresh_stack", "chat", "react"]
    )

    @settings(max_examples=250)
    @given(
        st.fixed_dictionaries({"type": types, **plausible}),
        st.dictionaries(st.sampled_from([*plausible]), VALUES, max_size=1),
    )
    def send(message, damage):
        fuzzer.connection.send(json.dumps(message | damage))

    send()
    fuzzer.send("bet", round="last", revision=1, stakes={})
    fuzzer.until("bet_rejected", round="last")
    assert "unavailable" not in {error["code"] for error in fuzzer.seen("error")}
    assert fuzzer.seen("bet_accepted")
    for socket in (fuzzer, honest):
        socket.send("deal", round=accepted["round"])
    assert [bet["stake"] for bet in honest.until("payout")["bets"]] == [100, 100]
    assert run_cli("check", "--database", server.database).returncode == 0
    assert "Traceback" not in server.output


def test_a_handshake_is_refused_with_its_reason(server):
    guest = server.guest()
    cookie = {"Cookie": f"baccarat_token={guest.token}"}
    assert handshake_refusal(server, table="nowhere") == (404, "not_found")
    assert handshake_refusal(server, Guest("", "", "wrong")) == (401, "not_signed_in")
    for origin in ("http://127.0.0.1:1", "null", f"{server.url}.example.org"):
        assert handshake_refusal(server, headers=cookie | {"Origin": origin}) == (403, "foreign_origin")
    assert server.connect(headers=cookie | {"Origin": server.url}).snapshot["you"]["player"]["id"] == guest.id
    assert server.connect(headers={"Origin": "http://127.0.0.1:1"}).snapshot["you"] is None
    assert server.connect(headers={"Cookie": "baccarat_token=old"}).snapshot["you"] is None
    with TableSocket(f"ws://127.0.0.1:{server.port}/ws/tables/main?watch=1", cookie) as screen:
        assert screen.snapshot["you"] is None


@pytest.mark.parametrize("path", ["me", "tables", "tables/main", "tables/main/shoes", "tables/main/rounds"])
def test_a_bad_token_is_refused_even_where_none_is_needed(server, path):
    assert server.get(f"/api/{path}", Guest("", "", "wrong")).status_code == 401


def test_a_request_that_offers_http2_keeps_its_body(server):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
    assert server.post("/api/guests", json={"name": "Ada"}, headers=offer).status_code == 201


def test_a_cookie_counts_only_from_the_servers_own_origin(server):
    made = server.post("/api/guests", json={"name": "Ada"})
    assert "HttpOnly" in made.headers["set-cookie"]
    assert "Secure" not in made.headers["set-cookie"]
    cookie = {"Cookie": made.headers["set-cookie"].split(";")[0]}
    foreign = cookie | {"Origin": "http://127.0.0.1:1"}
    assert server.get("/api/me", headers=foreign).status_code == 401
    assert server.request("PATCH", "/api/me", headers=foreign, json={"name": "Eve"}).status_code == 403
    assert server.post("/api/guests", headers=foreign, json={"name": "Eve"}).status_code == 403
    assert server.get("/api/me", headers=cookie).json()["name"] == "Ada"


def test_a_token_is_not_stored_and_ends_when_its_player_leaves(server):
    guest = server.guest()
    socket = server.connect(guest)
    assert not any(guest.token.encode() in file.read_bytes() for file in server.folder.glob("table.db*"))
    assert server.request("DELETE", "/api/session", guest).status_code == 204
    assert close_code(socket) == 4001
    assert (
        server.get("/api/me", guest).status_code
        == server.get("/api/tables/main/rounds", guest).status_code
        == 401
    )


@pytest.mark.parametrize(
    "name", ["李小龙", "ليلى", "<img src=x onerror=alert(1)>", "'; DROP TABLE players;--", "👩‍👩‍👧"]
)
def test_a_name_in_any_script_stays_text(server, name):
    guest = server.guest("Before")
    socket = server.connect(guest)
    assert server.request("PATCH", "/api/me", guest, json={"name": f"  {name} "}).json()["name"] == name
    assert socket.until("snapshot")["you"]["player"]["name"] == name


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ('{"name": " \\u200b "}', 400, "invalid_name"),
        ('{"name": "a\\u0000"}', 400, "invalid_name"),
        ('{"name": "a\\u202eb"}', 400, "invalid_name"),
        (json.dumps({"name": "a" * 41}), 400, "invalid_name"),
        (json.dumps({"name": "a" + "\u0301" * 20}), 400, "invalid_name"),
        (json.dumps({"name": "[H0ѕt]"}), 400, "reserved_name"),
        ('{"name": 7}', 422, "malformed"),
        ("{", 422, "malformed"),
        ("x" * 16_385, 413, "too_large"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_sign_up_is_told_why(server, body, status, code):
    answer = server.post("/api/guests", content=body, headers={"Content-Type": "application/json"})
    assert (answer.status_code, answer.json()["code"]) == (status, code)
    assert answer.json()["message"]


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/api/nothing", 404),
        ("/api/guests", 405),
        ("/api/rounds/%00", 404),
        ("/api/shoes/nothing/audit", 404),
        ("/api/tables/main/rounds?limit=0", 422),
        ("/api/tables/main/rounds?limit=201", 422),
        ("/api/tables/main/shoes?cursor=x", 400),
        ("/assets/..%2F..%2Fapp.py", 404),
    ],
)
def test_every_failure_has_a_code_and_a_message(server, path, status):
    answer = server.get(path)
    assert (answer.status_code, set(answer.json())) == (status, {"code", "message"})
    assert answer.headers["content-security-policy"].startswith("default-src 'self';")


def test_one_address_has_limits_that_a_forwarded_header_cannot_dodge(serve):
    server = serve({"limits": {"guests_per_minute": 2, "sockets_per_address": 2}})
    answers = [
        server.post("/api/guests", json={"name": "Ada"}, headers={"X-Forwarded-For": f"203.0.113.{number}"})
        for number in range(3)
    ]
    assert [answer.status_code for answer in answers] == [201, 201, 429]
    first, _ = server.connect(), server.connect()
    assert handshake_refusal(server) == (429, "rate_limited")
    first.close()
    wait_for(lambda: "baccarat_sockets 1.0" in server.get("/metrics").text, "the socket to close")
    assert server.connect().snapshot["table"] == "main"


def test_chat_is_limited_in_length_and_rate_and_kept_for_newcomers(server):
    talker, listener = server.connect(server.guest("Ada")), server.connect()
    talker.send("chat", text="x" * 201)
    assert talker.until("error")["code"] == "malformed"
    for number in range(6):
        talker.send("chat", text=f"<b>{number}</b>")
    assert talker.until("error")["code"] == "rate_limited"
    listener.until("chat", text="<b>4</b>")
    assert server.connect().snapshot["chat"] == listener.seen("chat")
    assert [line["player"]["name"] for line in listener.seen("chat")] == ["Ada"] * 5
