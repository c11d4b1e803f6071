"""A blind table's moves, one at a time, on each database."""

import itertools

import pytest
from sqlalchemy import text

from baccarat.fairness.shuffle import digest
from baccarat.game.blind_shoe import BlindMove
from baccarat.store.play import bets, draws, tables
from baccarat.store.queries.draws import missed_in_live_shoes
from tests.dealing.test_crashes import saboteur  # noqa: F401
from tests.support import blind
from tests.support.audits import vector
from tests.support.databases import contents
from tests.support.house import House
from tests.support.tournament import HandDealtTournament

SEED = "5e" * 32


def run(house, sql, **values):
    house.write(lambda connection: connection.execute(text(sql), values))


def open_with_pledge(table, player, seed=SEED):
    opened = table.until("betting_opened")
    table.bet(player, {"banker": 500})
    assert blind.pledge(table, player, digest(seed)) == "accepted"
    return opened


def end_shoe(table):
    shoe = table.state.shoe.id
    table.house.write(lambda connection: tables.change(connection, table.id, end_shoe=shoe))
    table.until("shoe_revealed")
    return shoe


def comparable(file):
    """Leave out the signer, the clock and the order of the bets, which the format does not fix."""
    rounds = [one | {"settled_at": 0, "bets": sorted(one["bets"], key=bet_order)} for one in file["rounds"]]
    return file | {"rounds": rounds, "public_key": "", "signature": ""}


def bet_order(bet):
    return bet["player_id"], bet["spot"]


def test_the_table_deals_the_vector_from_its_seeds_and_bets(sqlite_url):
    wanted, house = vector("audit-blind.json"), House(sqlite_url)
    chosen = iter([wanted["server_seed"], wanted["shoe"], *(round["id"] for round in wanted["rounds"])])
    house.random_hex = lambda _: next(chosen)
    table, players = house.table("blind", shoe="blind"), {f"p{n}": house.guest(100_000) for n in range(3)}
    for id, player in players.items():
        run(house, "UPDATE players SET id = :id WHERE key = :key", id=id, key=player.key)
    for round in wanted["rounds"]:
        table.until("betting_opened")
        house.write(bets.place, [table.wager(player, {"tie": 100}) for player in players.values()])
        pledges = zip(
            players.values(), [*map(digest, round["player_seeds"]), *round["missing"]], strict=False
        )
        house.write(draws.take_pledges, [blind.pledge_offer(table, *one) for one in pledges])
        stakes = {
            id: {b["spot"]: b["stake"] for b in round["bets"] if b["player_id"] == id} for id in players
        }
        house.write(bets.place, [table.wager(players[id], stakes[id], 2) for id in players])
        table.until("betting_closed")
        seeds = zip(players.values(), round["player_seeds"], strict=False)
        house.write(draws.take_seeds, [blind.seed_offer(table, *one) for one in seeds])
    assert table.until("shoe_revealed").ended == "cut_card"
    assert comparable(blind.verified_file(house, wanted["shoe"])) == comparable(wanted)
    assert house.problems() == []
    house.database.close()


def test_the_first_card_comes_with_the_last_seed_or_at_the_deadline(house):
    table, player = house.table(shoe="blind"), house.guest()
    for waited in (0, 2000):
        open_with_pledge(table, player)
        closed = table.until("betting_closed")
        if not waited:
            assert blind.send_seed(table, player, SEED) == "accepted"
        assert table.due() is BlindMove.DRAW
        assert table.until("card").now - closed.now == waited
    assert blind.send_seed(table, player, SEED) == "wrong_phase"


def test_a_restart_keeps_the_lock_and_excuses_the_pledges_that_stood(house):
    table, player = house.table(shoe="blind"), house.guest()
    open_with_pledge(table, player)
    closed = table.until("betting_closed")
    table.take_over()
    again = table.events[-1]
    assert again == closed.model_copy(update={"seq": closed.seq + 1, "closes_at": again.now + 10_000})
    assert table.bet(player, {"tie": 100}, 2).code == "betting_closed"
    assert blind.pledge(table, player, None) == "wrong_phase"

    open_with_pledge(table, player)
    table.take_over()
    table.until("round_settled")
    assert house.read(missed_in_live_shoes) == {}

    table.until("betting_opened")
    table.take_over()
    table.bet(player, {"tie": 100})
    assert blind.pledge(table, player, digest(SEED)) == "accepted"
    table.until("round_settled")
    assert [line.missing for line in house.read(missed_in_live_shoes)["main"]] == [1]


def test_a_withdrawn_pledge_may_become_anothers_in_one_batch(house):
    table, ada, bo = house.table(shoe="blind"), house.guest(), house.guest()
    open_with_pledge(table, ada)
    table.bet(bo, {"tie": 100})
    sent = [(ada, None), (bo, digest(SEED)), (ada, digest("new"))]
    assert house.write(draws.take_pledges, [blind.pledge_offer(table, *one) for one in sent]) == [None] * 3
    table.until("betting_closed")
    assert [blind.send_seed(table, player, SEED) for player in (ada, bo)] == ["no_such_pledge", "accepted"]


def test_a_change_of_kind_waits_for_the_next_shoe(house):
    table = house.table()
    table.until("betting_opened")
    for kind in ("blind", "sealed"):
        before = table.state.shoe.rules.shoe
        settings = (
            house.read(tables.load, "main").settings.model_copy(update={"shoe": kind}).model_dump_json()
        )
        house.write(
            lambda connection, settings=settings: tables.change(connection, "main", settings=settings)
        )
        assert (table.until("betting_opened").left is not None) is (before == "blind")
        assert blind.verified_file(house, end_shoe(table))["rules"].get("shoe", "sealed") == before
        assert (table.until("betting_opened").left is not None) is (kind == "blind")


def test_no_crash_at_any_write_draws_a_round_twice(database_url, saboteur):  # noqa: F811
    house = House(database_url)
    table, players = house.table(shoe="blind"), [house.guest(), house.guest()]

    def surviving(name, work):
        return saboteur.at_every_write(name, work, table.take_over)

    def send(batch, offers):
        answers = surviving(batch.__name__, lambda: house.write(batch, offers))
        assert set(map(blind.code, answers)) == {"accepted"}

    def seeds_of(number):
        return {player: digest(f"{number} {player.key}") for player in players}

    while len(table.state.shoe.played if table.state.shoe else ()) < 3:
        event = surviving(table.due().name, lambda: table.play(table.due()))
        saboteur.at_every_write("take_over", table.take_over, lambda: None)
        seeds = seeds_of(table.state.rounds_opened).items()
        if event.type == "betting_opened":
            send(bets.place, [table.wager(player, {"player": 100}) for player in players])
            send(draws.take_pledges, [blind.pledge_offer(table, one, digest(seed)) for one, seed in seeds])
        elif event.type == "betting_closed":
            send(draws.take_seeds, [blind.seed_offer(table, *one) for one in seeds])

    for round in blind.verified_file(house, end_shoe(table))["rounds"]:
        assert (round["player_seeds"], round["missing"]) == (sorted(seeds_of(round["number"]).values()), [])
        events = [event for event in table.events if getattr(event, "round", None) == round["id"]]
        kinds = [kind for kind, _ in itertools.groupby(event.type for event in events)]
        assert kinds == ["betting_opened", "betting_closed", "card", "round_settled"]
        locks = {(e.bets_hash, e.round_pledges_hash) for e in events if e.type == "betting_closed"}
        assert locks == {(round["bets_hash"], round["round_pledges_hash"])}
        assert sorted(e.card for e in events if e.type == "card") == sorted(round["player"] + round["banker"])
    assert house.problems() == []
    assert set(saboteur.crashes) >= {"OPEN_BETTING", "CLOSE_BETTING", "DRAW", "take_pledges", "take_seeds"}
    house.database.close()


@pytest.mark.parametrize(
    ("source", "target", "stop_after"),
    [
        ("sqlite", "postgres", "betting_closed"),
        ("postgres", "sqlite", "card"),
        ("sqlite", "sqlite", "betting_opened"),
    ],
)
def test_a_restore_keeps_the_draws_and_voids_the_round_in_play(
    source, target, stop_after, new_database, back_up, put_back
):
    old, new = new_database(source), new_database(target)
    house = House(old)
    table, player = house.table(shoe="blind"), house.guest()
    open_with_pledge(table, player, digest("never sent"))
    open_with_pledge(table, player)
    table.until("betting_closed")
    blind.send_seed(table, player, SEED)
    table.until("round_settled")
    balance, shoe = house.balance(player), open_with_pledge(table, player).shoe
    if stop_after != "betting_opened":
        table.until(stop_after)
    house.database.close()

    assert put_back(back_up(old), new)["ended"] == [{"table": "main", "shoe": shoe, "returned": 500}]
    before, after = contents(old), contents(new)
    assert all(
        before[name] and after[name] == before[name] for name in ("draws", "round_pledges", "missed_seeds")
    )
    table.house = house = House(new)
    file = blind.verified_file(house, shoe)
    assert (file["ended"], [round["player_seeds"] for round in file["rounds"]]) == ("restored", [[], [SEED]])
    assert blind.send_seed(table, player, SEED) == "wrong_phase"
    assert (house.balance(player), house.problems()) == (balance, [])
    house.database.close()


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (["UPDATE round_pledges SET seed = pledge"], "differ from those that were sealed and pledged"),
        (["UPDATE round_pledges SET seed = NULL"], "do not follow from its seeds"),
        (["UPDATE draws SET bets_hash = mix"], "differ from those that were locked"),
        (["UPDATE draws SET cards_left = mix"], "do not follow from its seeds"),
        (["DELETE FROM round_pledges", "DELETE FROM draws"], "has no record of its draw"),
        (["UPDATE rounds SET cards = 'AS'"], "blind shoe"),
    ],
)
def test_the_books_show_a_damaged_draw(sqlite_url, damage, words):
    house = House(sqlite_url)
    table, player = house.table(shoe="blind"), house.guest()
    open_with_pledge(table, player)
    table.until("betting_closed")
    blind.send_seed(table, player, SEED)
    table.until("round_settled")
    assert house.problems() == []
    for sql in damage:
        run(house, sql)
    assert words in "\n".join(house.problems())
    house.database.close()


@pytest.mark.parametrize("betting", ["together", "turns"])
def test_a_tournament_hand_is_proved_through_a_restart_and_a_forfeit(sqlite_url, betting):
    house = House(sqlite_url)
    cup = HandDealtTournament(house, 2, setup={"shoe": "blind"}, betting=betting)
    table = cup.table()
    shoe, player = table.until("betting_opened").shoe, cup.players[0]
    while table.bet(player, {"banker": 1000}).type != "bet_accepted":
        table.until("turn")
    assert blind.pledge(table, player, digest(SEED)) == "accepted"
    table.until("betting_closed")
    table.take_over()
    assert (table.events[-1].type, blind.send_seed(table, player, SEED)) == ("betting_closed", "accepted")
    table.finish()
    first = blind.verified_file(house, shoe)["rounds"][0]
    assert ([bet["player_id"] for bet in first["bets"]], first["player_seeds"]) == ([player.id], [SEED])
    assert house.problems() == []
    house.database.close()
