"""One visitor cannot slow or lock out the rest, and a party behind one address still plays."""

import asyncio
import contextlib
import json
import os
import socket as sockets
import time
from pathlib import Path

import httpx
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from baccarat.fairness.shuffle import digest
from tests.support.process import PATIENCE_SECONDS, wait_for

ON_DEMAND = {"id": "main", "betting_seconds": 600, "shuffle_seconds": 0}
PLEDGING = {"id": "main", "shuffle_seconds": 1200}
HISTORY = b"GET /api/tables/main/shoes HTTP/1.1\r\nHost: x\r\n\r\n"


@pytest.fixture(scope="module")
def server(serve_for_module):
    return serve_for_module({"tables": [ON_DEMAND]})


def sabotaged(serve, sabotage, **options):
    server = serve({"tables": [ON_DEMAND]}, **options)
    server.sabotage = sabotage
    server.restart()
    return server


def stop_the_rates_clock():
    from baccarat.actions.rates import Rates

    Rates.__init__.__defaults__ = (lambda: 0,)


def raw(server, data):
    connection = sockets.create_connection(("127.0.0.1", server.port), PATIENCE_SECONDS)
    with contextlib.suppress(ConnectionError):
        connection.sendall(data)
    return connection


def read_to_end(connection):
    data = b""
    with connection, contextlib.suppress(ConnectionError):
        while more := connection.recv(65536):
            data += more
    return data


def dropped(server, reason):
    prefix = f'baccarat_requests_dropped_total{{reason="{reason}"}} '
    return float(server.get("/metrics").text.partition(prefix)[2].split()[0])


def test_every_reason_for_a_drop_is_reported_before_it_counts(server):
    for reason in ("flood", "silent", "slow"):
        assert f'baccarat_sockets_dropped_total{{reason="{reason}"}} 0.0' in server.get("/metrics").text


def test_a_handshake_of_another_version_is_told_the_servers(server):
    answer = read_to_end(
        raw(
            server,
            b"GET /ws/tables/main HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 8\r\n\r\n",
        )
    )
    assert answer.startswith(b"HTTP/1.1 400")
    assert b"\r\nSec-WebSocket-Version: 13\r\n" in answer


def test_one_account_has_32_sockets(server):
    guest = server.guest()
    tabs = [server.connect(guest) for _ in range(32)]
    with pytest.raises(InvalidStatus) as refusal:
        server.connect(guest)
    assert refusal.value.response.status_code == 429
    assert b"One account may have 32 sockets" in refusal.value.response.body
    assert server.connect(server.guest()).snapshot["you"]
    for tab in tabs:
        tab.close()
    assert server.connect(guest).snapshot["you"]


def test_connecting_again_brings_no_new_burst_of_bets(serve):
    server = sabotaged(serve, stop_the_rates_clock)
    guest, neighbour = server.guest(), server.connect(server.guest())
    round = neighbour.place({"tie": 100})["round"]
    answers = []
    for first in range(1, 101, 20):
        with server.connect(guest) as socket:
            for revision in range(first, first + 20):
                answers.append(socket.bet(round, {"tie": 100 + 100 * (revision % 2)}, revision))
    assert [answer.get("code") for answer in answers] == [None] * 40 + ["rate_limited"] * 60
    assert (answers[-1]["round"], answers[-1]["revision"]) == (round, 100)
    assert neighbour.bet(round, {"tie": 200}, 2)["type"] == "bet_accepted"


@pytest.mark.parametrize(("length", "status"), [(260, 200), (261, 400), (3000, 400)])
def test_an_invitation_for_a_long_host(server, length, status):
    assert server.get("/api/tables/main/invite", headers={"Host": "h" * length}).status_code == status


def test_a_request_that_is_costly_to_parse_is_refused(server):
    assert server.get("/healthz", headers={f"h{n}": "" for n in range(101)}).status_code == 431
    long_head = b"GET /healthz HTTP/1.1\r\nHost: x\r\n" + b"a:\r\n" * 10_000 + b"\r\n"
    assert read_to_end(raw(server, long_head)).startswith(b"HTTP/1.1 400")
    chunked = b"POST /api/guests HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n"
    assert read_to_end(raw(server, chunked + b"1\r\n \r\n" * 5000)) == b""
    assert dropped(server, "flood") == 1
    assert "Traceback" not in server.output


def test_requests_sent_back_to_back_are_all_answered(server):
    last = HISTORY.replace(b"Host", b"Connection: close\r\nHost")
    assert read_to_end(raw(server, HISTORY * 20 + last)).count(b"HTTP/1.1 200") == 21


def shorten_the_wait_for_a_request():
    from baccarat.node import http_connection

    http_connection.MAX_REQUEST_SECONDS = 0.5


def test_an_unfinished_or_unread_request_ends_and_is_logged(serve):
    server = sabotaged(serve, shorten_the_wait_for_a_request)
    watcher = server.connect()
    post = b"POST /api/guests HTTP/1.1\r\nHost: x\r\nContent-Length: 20\r\n\r\n{"
    connections = [raw(server, data) for data in (b"", HISTORY[:-2], post, HISTORY + post)]
    with raw(server, b"GET /openapi.json HTTP/1.1\r\nHost: x\r\n\r\n" * 500):
        assert [read_to_end(connection)[:12] for connection in connections] == [b""] * 3 + [b"HTTP/1.1 200"]
        wait_for(lambda: dropped(server, "unread") == 1, "the unread answer to be dropped")
    assert dropped(server, "unfinished") == 3
    wait_for(lambda: server.output.count("request_dropped") == 2, "one line for each reason")
    watcher.send("ping")
    watcher.until("pong")
    assert "Traceback" not in server.output


def allow_five_connections():
    from baccarat.config import Limits

    Limits.connections_per_address = 5


def test_the_oldest_unfinished_requests_of_an_address_make_room(serve):
    server = sabotaged(serve, allow_five_connections)
    with contextlib.ExitStack() as stack:
        connections = [stack.enter_context(raw(server, b"GET /")) for _ in range(20)]
        assert server.get("/healthz").status_code == 200
        assert [read_to_end(connection) for connection in connections[:16]] == [b""] * 16
        connections[-1].sendall(b"healthz HTTP/1.1\r\nHost: x\r\n\r\n")
        assert connections[-1].recv(12) == b"HTTP/1.1 200"


def hold_the_history():
    from baccarat.store.queries import history

    read = history.table_shoes

    def held(*arguments):
        os.write(1, b"a read began\n")
        while not Path("go").exists():
            time.sleep(0.01)
        return read(*arguments)

    history.table_shoes = held


def test_abandoned_reads_are_not_run(serve):
    server = sabotaged(serve, hold_the_history)
    connections = [raw(server, HISTORY) for _ in range(100)]
    wait_for(lambda: server.output.count("a read began") == 4, "the threads to be busy")
    for connection in connections:
        connection.shutdown(sockets.SHUT_WR)
        assert read_to_end(connection) == b""
    assert server.get("/healthz").status_code == 200
    (server.folder / "go").touch()
    assert server.get("/api/tables/main/shoes").status_code == 200
    assert server.output.count("a read began") == 5
    assert "Traceback" not in server.output


def test_wrong_passwords_from_a_stranger_do_not_lock_the_owner_out(serve):
    server = serve(flags=["--trusted-proxy", "127.0.0.1"])
    right = {"login": "ada", "password": "nine beats eight"}
    assert server.request("PUT", "/api/me/login", server.guest(), json=right).status_code == 200

    def sign_in(address, **changes):
        return server.post("/api/session", json=right | changes, headers={"X-Forwarded-For": address})

    assert [sign_in("10.0.0.1", password="wrong").status_code for _ in range(11)] == [401] * 10 + [429]
    assert sign_in("10.0.0.2").status_code == 201


def test_one_address_cannot_take_every_pledge(serve):
    server = serve(
        {"limits": {"pledges_per_shoe": 18}, "tables": [PLEDGING]}, flags=["--trusted-proxy", "127.0.0.1"]
    )

    def pledge(address):
        guest = server.guest()
        socket = server.connect(guest, headers={"X-Forwarded-For": address})
        shoe = socket.snapshot["shoe"] or socket.until("shoe_committed")["shoe"]
        socket.send("pledge", shoe=shoe, pledge=digest(guest.id))
        return socket.until("pledge_accepted", "error").get("code")

    assert [pledge("10.0.0.1") for _ in range(18)] == [None] * 16 + ["pledges_full"] * 2
    assert [pledge(f"10.0.0.{number}") for number in (2, 3, 4)] == [None, None, "pledges_full"]


def test_a_party_of_300_behind_one_address_joins_pledges_bets_and_chats_on_the_defaults(serve):
    server = serve(
        {
            "tables": [PLEDGING, ON_DEMAND | {"id": "open"}],
        }
    )
    round = server.connect(server.guest(), "open").place({"tie": 100})["round"]
    watcher = server.connect(server.guest())
    shoe = watcher.snapshot["shoe"] or watcher.until("shoe_committed")["shoe"]
    with httpx.Client(base_url=server.url, trust_env=False, verify=False) as client:
        tokens = [client.post("/api/guests", json={"name": "Guest"}).json()["token"] for _ in range(300)]

    async def say(token, table, answer, **message):
        url, headers = f"ws://127.0.0.1:{server.port}/ws/tables/{table}", {"Authorization": f"Bearer {token}"}
        options = {"proxy": None, "max_queue": None, "open_timeout": None}
        async with connect(url, additional_headers=headers, **options) as socket:
            await socket.send(json.dumps(message))
            while (kind := json.loads(await socket.recv())["type"]) not in (answer, "error", "bet_rejected"):
                pass
            return kind

    async def play():
        bet = {"type": "bet", "round": round, "revision": 1, "stakes": {"banker": 100}}
        async with asyncio.timeout(PATIENCE_SECONDS):
            return await asyncio.gather(
                *(
                    say(t, "main", "pledge_accepted", type="pledge", shoe=shoe, pledge=digest(t))
                    for t in tokens
                ),
                *(say(token, "open", "bet_accepted", **bet) for token in tokens),
                *(say(token, "main", "chat", type="chat", text="Hello") for token in tokens[:30]),
            )

    assert asyncio.run(play()) == ["pledge_accepted"] * 300 + ["bet_accepted"] * 300 + ["chat"] * 30
    for _ in range(30):
        watcher.until("chat")
