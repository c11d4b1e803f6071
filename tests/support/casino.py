"""A server with its host, and tables that deal only when a test asks."""

import contextlib
import functools
import secrets

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.host import Host
from tests.support.server import Server

CONFIG = {"limits": {"guests_per_minute": 10_000}}
TIMES = {"betting_ms": 3_600_000, "card_ms": 0, "result_ms": 0, "shuffle_ms": 0}


class Casino(Server):
    @functools.cached_property
    def host(self):
        return Host(self)

    def table(self, private=False, **setup):
        return self.host.do("POST", "/tables", id=secrets.token_hex(6), setup=TIMES | setup, private=private)

    def sit(self, guest, table):
        return self.connect(guest, table["id"], key=table["code"])

    def host_log(self, reader=None, **params):
        return self.get("/api/log", reader, params={"limit": 200} | params).json()["items"]

    def actions_at(self, table):
        return [line["action"] for line in reversed(self.host_log(self.host)) if line["table"] == table["id"]]

    def me(self, guest):
        return self.get("/api/me", guest).json()


def open_round(socket):
    """The round that takes bets, waiting for one if need be."""
    for frame in reversed(socket.frames):
        if frame["type"] == "betting_opened" or frame.get("phase") == "betting":
            return frame["round"]
        if frame["type"] in ("betting_closed", "round_settled", "snapshot"):
            break
    while (frame := socket.until("betting_opened", "snapshot")).get("phase", "betting") != "betting":
        pass
    return frame["round"]


def bet(socket, stakes, revision=1):
    answer = socket.bet(open_round(socket), stakes, revision)
    assert answer["type"] == "bet_accepted", answer
    return answer


def deal(socket):
    """Close the window as the only player seated, and return the payout."""
    round = open_round(socket)
    socket.send("deal", round=round)
    while True:
        frame = socket.until("payout", "snapshot")
        paid = frame if frame["type"] == "payout" else frame["you"]["last_payout"]
        if paid and paid["round"] == round:
            return paid


def play(socket, stakes):
    bet(socket, stakes)
    return deal(socket)


def net_of(payout):
    return sum(one["returned"] - one["stake"] for one in payout["bets"])


def close_code(socket):
    with contextlib.suppress(ConnectionClosed):
        while True:
            socket.receive()
    return socket.connection.close_code


def handshake_status(server, guest, table, key=None):
    with pytest.raises(InvalidStatus) as refusal:
        server.connect(guest, table, key=key)
    return refusal.value.response.status_code


def failure(answer):
    return answer.status_code, answer.json()["code"]
