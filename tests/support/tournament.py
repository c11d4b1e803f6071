"""Tournaments for tests: one with no server, whose tables the test deals, and calls for one with a server."""

import contextlib
import itertools
import json
import threading
from urllib.parse import urlencode

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from baccarat import verify
from baccarat.game.tournament import settings
from baccarat.protocol.socket import Bet
from baccarat.protocol.tournaments import NewTournament
from baccarat.store.play import bets, seats, tables
from baccarat.store.tournament import reports, stages, tournaments
from tests.support.house import HandDealtTable
from tests.support.process import PATIENCE_SECONDS, wait_for
from tests.support.table_socket import TableSocket

STACK = 10_000
FAST = {"betting_ms": 3_600_000, "card_ms": 0, "result_ms": 0, "shuffle_ms": 0, "min_bet": 1000}


def order(stages=({"hands": 2},), setup=None, **more):
    return {"name": "Cup", "stack": STACK, "stages": list(stages), "setup": FAST | (setup or {})} | more


class HandDealtTournament:
    """A tournament that has started. `players` are its entrants, and `table(n)` deals one of its tables."""

    id = "abcdefghjk"

    def __init__(self, house, entrants, **options):
        self.house = house
        self.players = [house.guest() for _ in range(entrants)]
        keys = [player.key for player in self.players]
        chosen = settings.checked(NewTournament(**order(**options)))

        def start(connection):
            tournaments.create(connection, self.id, chosen, None, house.now)
            tournaments.add_entrants(connection, self.id, keys)
            tournaments.change(connection, self.id, status="running")
            stages.begin(connection, tournaments.load(connection, self.id), 1, keys, house.random, house.now)

        house.write(start)

    def table(self, number=1, stage=1):
        return HeatTable(self.house, f"{self.id}-{stage}-{number}")

    def unfinished(self):
        return [mark.id for mark in self.house.read(tables.marks) if mark.id.startswith(self.id)]

    def describe(self, player=None):
        return self.house.read(reports.describe, self.id, player and player.key)

    def standings(self):
        return self.house.read(reports.standings, self.id, 0, 200).items

    def with_id(self, player_id):
        return next(player for player in self.players if player.id == player_id)


class HeatTable(HandDealtTable):
    def secret_bet(self, player, stakes, revision=1):
        bet = Bet(type="bet", round=self.state.round.id, revision=revision, stakes=stakes, secret=True)
        return self.house.write(bets.place, [bets.Wager(self.id, player.key, bet, self.house.now)])[0]

    def sit(self, player, deals=False):
        row = seats.SeatRow(player.key, 1, self.state.round.id if deals else None, None)
        self.house.write(seats.save, [seats.Presence(self.house.node, self.id, 0, [row], [])])

    def move_now(self):
        facts = self.house.read(self.writer.read_facts, self.state)
        return self.writer.next_move(self.state, facts, self.house.now)

    def finish(self):
        while not self.state.finished:
            self.play(self.due())


def enter(server, tournament, guest):
    answer = server.post(f"/api/tournaments/{tournament['id']}/entry", guest, params=key_of(tournament))
    assert answer.is_success, answer.text
    return answer.json()


def key_of(tournament):
    return {"key": tournament["code"]} if tournament["code"] else {}


class Follower:
    """A client of `/ws/tournaments/{id}`. `latest` is the last update that it has read."""

    def __init__(self, server, tournament, guest=None):
        url = f"{server.url.replace('http', 'ws', 1)}/ws/tournaments/{tournament['id']}"
        self.connection = connect(
            f"{url}?{urlencode(key_of(tournament))}",
            additional_headers=guest and guest.headers,
            proxy=None,
            max_queue=None,
        ).__enter__()
        self.latest = json.loads(self.connection.recv(PATIENCE_SECONDS))

    def until(self, holds):
        while not holds(self.latest):
            self.latest = json.loads(self.connection.recv(PATIENCE_SECONDS))
        return self.latest

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.connection.close()


class Entrant(threading.Thread):
    """A player who follows a tournament to its end on any of `servers`, through whatever befalls them.

    `accepted` has the stakes of each round that they were told stood.
    """

    def __init__(self, servers, tournament, guest, stake):
        super().__init__(daemon=True)
        self.servers, self.tournament, self.guest, self.stake = servers, tournament, guest, stake
        self.accepted, self.tables, self.stopped = {}, {}, threading.Event()
        self.start()

    def run(self):
        for server in itertools.cycle(self.servers):
            with contextlib.suppress(OSError, httpx.HTTPError, WebSocketException, AssertionError):
                told = server.get(f"/api/tournaments/{self.tournament['id']}", self.guest, timeout=3)
                told = told.raise_for_status().json()
                if told["status"] == "finished":
                    return
                if not told["you"]["out"] and told["you"]["table"]:
                    self.tables.setdefault(told["you"]["stage"], set()).add(told["you"]["table"])
                    self._play(f"ws://127.0.0.1:{server.port}/ws/tables/{told['you']['table']}")
            if self.stopped.wait(0.2):
                return

    def _play(self, url):
        with TableSocket(url, self.guest.headers) as socket:
            while not self.stopped.is_set():
                frame = socket.receive(3)
                if frame["type"] == "bet_accepted":
                    self.accepted[frame["round"]] = frame["stakes"]
                    socket.send("deal", round=frame["round"])
                elif frame["type"] == "leaderboard":
                    if frame["finished"]:
                        return
                    if frame["turn"] and frame["turn"]["player"]["id"] == self.guest.id:
                        socket.send("bet", round=frame["round"], revision=1, stakes={"banker": self.stake})


@contextlib.contextmanager
def played_by_entrants(servers, host, count, stages):
    """Start a tournament that bets in turns. Once the block ends, see it finish and prove it sound."""
    server, setup = servers[0], {"betting_ms": 20_000, "card_ms": 20, "result_ms": 100, "min_bet": 100}
    tournament = host.do("POST", "/tournaments", **order(stages, setup, betting="turns"))
    guests = [server.guest() for _ in range(count)]
    for guest in guests:
        enter(server, tournament, guest)
    host.do("PATCH", f"/tournaments/{tournament['id']}", status="running")
    entrants = [Entrant(servers, tournament, guest, 100 * n) for n, guest in enumerate(guests, 1)]
    try:
        yield tournament, entrants
        wait_for(lambda: not any(one.is_alive() for one in entrants), "the tournament to finish", timeout=150)
    finally:
        for entrant in entrants:
            entrant.stopped.set()
    assert host.do("GET", "/books")["problems"] == []
    tables = server.get(f"/api/tournaments/{tournament['id']}/tables").json()["items"]
    assert sum(table["players"] for table in tables if table["stage"] == 1) == count
    assert [table["number"] for table in tables if table["stage"] == len(stages)] == [1]
    audited = {}
    for shoe in (shoe for table in tables for shoe in table["shoes"]):
        audit = server.get(f"/api/shoes/{shoe}/audit")
        assert verify(audit.content).ok
        for round in audit.json()["rounds"]:
            audited |= {(round["id"], bet["player_id"]): {bet["spot"]: bet["stake"]} for bet in round["bets"]}
    for entrant in entrants:
        assert entrant.accepted and all(len(seen) == 1 for seen in entrant.tables.values())
        assert {
            round: audited.get((round, entrant.guest.id)) for round in entrant.accepted
        } == entrant.accepted
        assert server.get("/api/me", entrant.guest).json()["balance"] == 100_000
    assert not [one for one in servers if "Traceback" in one.output]
