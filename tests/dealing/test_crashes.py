"""A seeded simulation dies at every write: before each statement, before each commit, and after it."""

import gzip
import itertools
import json
from collections import defaultdict

import pytest
from sqlalchemy import text

import baccarat
from baccarat.fairness.shuffle import digest
from baccarat.fairness.signing import new_signing_key
from baccarat.game.schedule import Move
from baccarat.game.sealed_shoe import SealedMove
from baccarat.protocol.socket import Pledge, Seed
from baccarat.rules.bets import SIDE_SPOTS, SPOTS, settle
from baccarat.rules.cards import Card
from baccarat.rules.drawing import deal_coup
from baccarat.store.play import bets, shoes, tables
from baccarat.store.queries import audits
from tests.support.house import House
from tests.support.saboteur import sabotage


@pytest.fixture
def saboteur():
    with sabotage() as saboteur:
        yield saboteur


class Evening:
    """Three players at a table whose server keeps dying. They remember what they were promised."""

    def __init__(self, house, saboteur):
        self.house, self.saboteur, self.random = house, saboteur, house.random
        self.table = house.table(side_bets=list(SIDE_SPOTS), commission_percent=4.25, max_bet=40)
        self.players = [house.guest(chips) for chips in (1000, 200, 30)]
        self.opening = {player: house.balance(player) for player in self.players}
        self.promised = defaultdict(dict)
        self.seeds = defaultdict(list)
        self.revisions = itertools.count(1)

    def send(self, batch, items):
        """As a client does: again and again until it is answered, and sometimes when the answer was lost."""
        attempt = lambda: self.house.write(batch, items)  # noqa: E731
        answers = self.saboteur.at_every_write(batch.__name__, attempt, self.table.take_over)
        if self.random.random() < 0.4:
            self.table.take_over()
            answers = attempt()
        return answers

    def act(self):
        state = self.table.state
        if state.phase == "pledging":
            self.seeds[state.shoe.id] = [self.random.randbytes(32).hex() for _ in self.players]
            self.offer(
                [
                    Pledge(type="pledge", shoe=state.shoe.id, pledge=digest(s))
                    for s in self.seeds[state.shoe.id]
                ]
            )
        elif state.phase == "seeding":
            self.offer(
                [Seed(type="seed", shoe=state.shoe.id, seed=seed) for seed in self.seeds[state.shoe.id]]
            )
        elif state.round and (state.phase == "betting" or self.random.random() < 0.15):
            self.bet()
            self.bet()

    def offer(self, messages):
        offers = [
            shoes.Offer("main", p.key, message, 256)
            for p, message in zip(self.players, messages, strict=True)
        ]
        assert self.send(shoes.take_offers, offers) == [None] * len(offers)

    def bet(self):
        wagers = []
        for player in self.players:
            spots = self.random.sample(SPOTS[: self.random.choice([3, 3, 12])], self.random.randint(0, 3))
            stakes = {spot: 100 * self.random.randint(1, 42) for spot in spots}
            wagers.append(self.table.wager(player, stakes, next(self.revisions)))
        for player, answer in zip(self.players, self.send(bets.place, wagers), strict=True):
            if answer.type == "bet_accepted":
                assert self.table.state.phase == "betting"
                self.promised[answer.round][player] = answer.stakes

    def move(self):
        table, move = self.table, self.table.due()
        self.saboteur.at_every_write(move.name, lambda: table.play(table.due()), table.take_over)
        if self.random.random() < 0.3:
            # Dead between the commit and the announcement.
            table.events.pop()
            self.saboteur.at_every_write("take_over", table.take_over, lambda: None)


@pytest.mark.parametrize("seed", [1, 2])
def test_no_crash_loses_a_chip_or_changes_a_card(database_url, saboteur, seed):
    house = House(database_url, seed)
    evening = Evening(house, saboteur)
    table = evening.table
    for rounds in (4, 8):
        while table.state.rounds_opened < rounds:
            evening.move()
            evening.act()
        shoe = table.state.shoe.id
        house.write(lambda connection, shoe=shoe: tables.change(connection, "main", end_shoe=shoe))
        while table.state.shoe:
            evening.move()

    key = new_signing_key()
    files = [gzip.decompress(audits.build(house.database, shoe, key).gzipped) for shoe in evening.seeds]
    assert [baccarat.verify(file).ok for file in files] == [True, True]
    files = [json.loads(file) for file in files]
    assert [file["player_seeds"] for file in files] == [sorted(seeds) for seeds in evening.seeds.values()]
    coups = {}
    for round in (round for file in files for round in file["rounds"]):
        player, banker = round["player"], round["banker"]
        order = [player[0], banker[0], player[1], banker[1], *player[2:], *banker[2:]]
        coups[round["id"]] = deal_coup([Card.from_code(code) for code in order])
    assert len(coups) == 8

    for shown in table.events:
        if shown.type == "card":
            assert str(coups[shown.round].cards[shown.index]) == shown.card
    numbers = [shown.seq for shown in table.events]
    assert numbers == sorted(set(numbers))
    rules = house.read(tables.load, "main").settings.rules
    for player, balance in evening.opening.items():
        for round, accepted in evening.promised.items():
            for spot, stake in accepted.get(player, {}).items():
                balance += settle(spot, stake, coups[round], rules).returned - stake
        assert house.balance(player) == balance
    assert house.problems() == []
    assert house.read(lambda c: c.scalar(text("SELECT count(*) FROM ledger WHERE kind = 'settlement'"))) > 8
    moves = {move.name for move in (*Move, *SealedMove)} - {"REST", "PAUSE", "RESUME"}
    assert set(saboteur.crashes) == moves | {"take_over", "place", "take_offers"}
    house.database.close()
