"""A cheat reads the whole database and the dealer's memory while bets are open, and calls each round."""

import gc
import random
import re
from math import sqrt
from types import FunctionType, ModuleType

import pytest
from sqlalchemy import select

from baccarat.fairness.draw import draw_coup, round_seed_of
from baccarat.fairness.shuffle import digest, shuffle
from baccarat.odds.exact import exact_odds
from baccarat.protocol.socket import Pledge, Seed
from baccarat.rules.drawing import deal_coup
from baccarat.store.db.schema import metadata
from tests.support import blind
from tests.support.databases import offer
from tests.support.house import House


def secrets_in(table):
    """Return every seed and hash in any row, or in any object that the dealer can reach."""
    rows = table.house.read(lambda db: [db.execute(select(one)).all() for one in metadata.sorted_tables])
    found = {cell for section in rows for row in section for cell in row if isinstance(cell, str)}
    seen, waiting = set(), [table.writer, table.state, table.events[-1]]
    while waiting:
        thing = waiting.pop()
        if isinstance(thing, str):
            found.add(thing)
        # The test's own house and code hold the players' side as well, so the search stops at them.
        elif id(thing) not in seen and not isinstance(thing, type | ModuleType | FunctionType | House):
            seen.add(id(thing))
            waiting += gc.get_referents(thing)
    return set(re.findall("[0-9a-f]{64}", " ".join(found)))


def call_the_round(table, pledges, bought):
    """Work out the coup from every secret that can be found, and the seeds `bought` from players."""
    behind = {digest(secret): secret for secret in secrets_in(table) | set(bought)}
    shoe, round = table.state.shoe, table.state.round
    server_seed = behind[shoe.commitment]
    if shoe.rules.shoe == "sealed":
        return deal_coup(shuffle(server_seed, shoe.mix, shoe.rules.decks).cards, shoe.position)
    seeds = [behind[pledge] for pledge in pledges if pledge in behind]
    return draw_coup(round_seed_of(server_seed, round.number), seeds, round.left)


def calls_and_results(url, shoe, rounds, accomplices):
    """Two players add seeds wherever the shoe takes them. The first `accomplices` tell the cheat theirs."""
    house, devices = House(url), random.Random(7)
    table, players = house.table(shoe=shoe), [house.guest(100_000), house.guest(100_000)]
    played = []
    while len(played) < rounds:
        event = table.play(table.due())
        if event.type in ("shoe_committed", "betting_opened"):
            seeds = {player: devices.randbytes(32).hex() for player in players}
        for player, seed in seeds.items():
            match shoe, event.type:
                case "sealed", "shoe_committed":
                    offer(house, table, player, Pledge(type="pledge", shoe=event.shoe, pledge=digest(seed)))
                case "sealed", "pledges_closed":
                    offer(house, table, player, Seed(type="seed", shoe=event.shoe, seed=seed))
                case "blind", "betting_opened":
                    table.bet(player, {"banker": 100})
                    assert blind.pledge(table, player, digest(seed)) == "accepted"
                case "blind", "betting_closed":
                    assert blind.send_seed(table, player, seed) == "accepted"
        if event.type == "betting_opened":
            call = call_the_round(table, map(digest, seeds.values()), list(seeds.values())[:accomplices])
        elif event.type == "round_settled":
            played.append((call, table.state.round.coup))
    house.database.close()
    return played


@pytest.mark.parametrize(("shoe", "rounds", "accomplices"), [("sealed", 20, 0), ("blind", 8, 2)])
def test_the_cheat_calls_every_card_unless_a_seed_is_kept_from_it(sqlite_url, shoe, rounds, accomplices):
    for call, result in calls_and_results(sqlite_url, shoe, rounds, accomplices):
        assert call == result


def test_one_honest_seed_leaves_the_cheat_to_chance_on_a_blind_shoe(sqlite_url):
    played = calls_and_results(sqlite_url, "blind", 60, accomplices=1)
    chance_of = exact_odds().chances
    chances = [chance_of[call.winner] for call, _ in played]
    right = sum(call.winner == result.winner for call, result in played)
    assert abs(right - sum(chances)) < 3 * sqrt(sum(chance * (1 - chance) for chance in chances))
    assert not any(call == result for call, result in played)
