"""Statistics against the ledger, on both databases."""

from baccarat.config import TableSettings
from baccarat.game.statistics import Tally
from baccarat.odds.exact import exact_odds
from baccarat.store.money import ledger
from baccarat.store.people import players
from baccarat.store.play import seats, tables
from baccarat.store.queries import statistics
from tests.support.house import HandDealtTable


def play(table, player, stakes, rounds):
    for _ in range(rounds):
        table.until("betting_opened")
        table.bet(player, stakes)
        table.until("round_settled")


def test_a_tally_follows_the_own_wallet_and_each_shoes_rules(house, monkeypatch):
    monkeypatch.setattr(statistics, "ROUNDS_AT_ONCE", 4)
    player, tally = house.guest(), Tally()
    eight, nine = house.table("eight"), house.table("nine", tie_pays=9)
    house.write(tables.create, TableSettings(id="elsewhere"), "cup")
    house.write(
        seats.save, [seats.Presence(house.node, "elsewhere", 0, [seats.SeatRow(0, 0, None, None)], [])]
    )
    elsewhere = HandDealtTable(house, "elsewhere")
    house.write(ledger.open_wallets, [player.key], "cup", 10_000, house.now)

    play(eight, player, {"tie": 1000, "banker": 2000}, 6)
    play(elsewhere, player, {"player": 100}, 2)
    assert [house.read(statistics.add_rounds, player.key, tally) for _ in range(2)] == [True, False]
    play(nine, player, {"tie": 1000}, 3)
    assert not house.read(statistics.add_rounds, player.key, tally)

    found, me = tally.statistics(), house.read(players.me, player.key)
    assert (found.rounds, found.staked, found.net) == (9, 21_000, me.net)
    assert (found.chart[0].balance, found.chart[-1].balance) == (100_000, me.balance)
    banker, tie = found.spots
    assert found.commission == 100 * banker.won
    edges = [exact_odds(table.state.shoe.rules).house_edge["tie"] for table in (eight, nine)]
    assert edges[0] > edges[1]
    assert tie.expected == round(-6000 * edges[0] - 3000 * edges[1])
