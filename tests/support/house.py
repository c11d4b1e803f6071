"""These tables have no server. They use the real store and moves, on a clock that the test sets."""

import random

from baccarat.config import TableSettings
from baccarat.dealing.moves import MoveWriter
from baccarat.game import machine
from baccarat.game.schedule import Move
from baccarat.game.state import TableState
from baccarat.protocol.socket import Bet
from baccarat.store.admin.books import find_problems
from baccarat.store.admin.migrate import migrate
from baccarat.store.db import leases
from baccarat.store.db.database import Database
from baccarat.store.people import players
from baccarat.store.play import bets, seats, tables
from tests.support.schema import lay_schema


class House:
    """A house is one node and its database."""

    def __init__(self, url, seed=0):
        self.url = url
        self.database = Database(url)
        if self.database.path:
            lay_schema(self.database.path)
        migrate(self.database)
        self.random = random.Random(seed)
        self.now = 1_800_000_000_000
        self.node = "node"
        self.write(leases.enrol, self.node, False)

    def write(self, work, *arguments):
        with self.database.writing() as connection:
            return work(connection, *arguments)

    def read(self, work, *arguments):
        with self.database.reading() as connection:
            return work(connection, *arguments)

    def random_hex(self, size):
        return self.random.randbytes(size).hex()

    def guest(self, chips=1000):
        _, token = self.write(players.create_guest, "Guest", chips * 100, self.now)
        return self.read(players.identify, [players.hash_token(token)])[0]

    def balance(self, player):
        return self.read(players.me, player.key).balance

    def problems(self):
        return self.read(find_problems)

    def table(self, id="main", **settings):
        self.write(tables.create, TableSettings(id=id, **settings))
        self.write(seats.save, [seats.Presence(self.node, id, 0, [seats.SeatRow(0, 0, None, None)], [])])
        return HandDealtTable(self, id)


class HandDealtTable:
    """The test makes this table's moves. `events` holds every event that they have produced."""

    def __init__(self, house, id):
        self.house = house
        self.id = id
        self.events = []
        self.take_over()

    def take_over(self):
        """Claim the table, as a dealer does at its start and after any failure."""
        house = self.house
        lease, saved = house.write(leases.claim, self.id, house.node)
        self.writer = MoveWriter(lease, lambda: house.now, house.random_hex)
        self.state = TableState.model_validate_json(saved)
        if machine.has_window(self.state):
            self.play(Move.RESUME)

    def due(self):
        """Turn the clock on to the next move, and return it."""
        facts = self.house.read(self.writer.read_facts, self.state)
        if self.writer.next_move(self.state, facts, self.house.now) is None:
            self.house.now = max(self.house.now, self.state.due_at)
        return self.writer.next_move(self.state, facts, self.house.now)

    def play(self, move):
        facts = self.house.read(self.writer.read_facts, self.state)
        dealt = self.house.write(self.writer.play, self.state, facts, move)
        self.state = dealt.state
        self.events += filter(None, [dealt.event])
        return dealt.event

    def until(self, type):
        while getattr(event := self.play(self.due()), "type", None) != type:
            pass
        return event

    def wager(self, player, stakes, revision=1, round=None):
        bet = Bet(type="bet", round=round or self.state.round.id, revision=revision, stakes=stakes)
        return bets.Wager(self.id, player.key, bet, self.house.now)

    def bet(self, *wager, **options):
        return self.house.write(bets.place, [self.wager(*wager, **options)])[0]
