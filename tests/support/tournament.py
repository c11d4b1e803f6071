"""Tournaments for tests: one with no server, whose tables the test deals, and calls for one with a server."""

import json
from urllib.parse import urlencode

from websockets.sync.client import connect

from baccarat.game.tournament import settings
from baccarat.protocol.socket import Bet
from baccarat.protocol.tournaments import NewTournament
from baccarat.store.play import bets, seats, tables
from baccarat.store.tournament import reports, stages, tournaments
from tests.support.house import HandDealtTable
from tests.support.process import PATIENCE_SECONDS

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
