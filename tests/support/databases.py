"""Databases with something in them, and a look at all that one holds."""

from contextlib import closing

from sqlalchemy import select

from baccarat.fairness.shuffle import digest
from baccarat.fairness.signing import new_signing_key
from baccarat.protocol.socket import Pledge, Seed
from baccarat.store.admin.backup import tables_kept
from baccarat.store.db import leases, meta, revisions
from baccarat.store.db.database import Database
from baccarat.store.play import shoes, tables
from baccarat.store.queries import audits
from tests.support.house import House

SEED = "5e" * 32


def contents(url):
    """Every row that outlives a server, by table."""
    with closing(Database(url)) as database, database.reading() as connection:
        return {
            table.name: sorted((row._asdict() for row in connection.execute(select(table))), key=repr)
            for table in tables_kept(revisions.latest_revision())
        }


def offer(house, table, player, message):
    assert house.write(shoes.take_offers, [shoes.Offer(table.id, player.key, message, 256)]) == [None]


def play(url, stop_after="betting_opened"):
    """A revealed shoe, and a second that is left just after `stop_after`. Returns the table and players.

    Ada has pledged and seeded in both. She and Bo bet in every round, the one in play included.
    """
    house = House(url)
    key = house.write(meta.keep_first, "signing_key", new_signing_key())
    table, ada, bo = house.table(side_bets=["player_pair"]), house.guest(), house.guest()

    def until(type):
        while True:
            event = table.play(table.due())
            if event.type == "shoe_committed":
                offer(house, table, ada, Pledge(type="pledge", shoe=event.shoe, pledge=digest(SEED)))
            elif event.type == "pledges_closed":
                offer(house, table, ada, Seed(type="seed", shoe=event.shoe, seed=SEED))
            elif event.type == "betting_opened":
                table.bet(ada, {"player": 900})
                table.bet(ada, {"banker": 2000, "player_pair": 100}, 2)
                table.bet(bo, {"player": 500})
            if event.type == type:
                return event

    for _ in range(4):
        until("round_settled")
    house.write(lambda connection: tables.change(connection, table.id, end_shoe=table.state.shoe.id))
    first = until("shoe_revealed").shoe
    house.write(audits.keep, first, audits.build(house.database, first, key))
    if stop_after in ("betting_opened", "betting_closed", "card"):
        until("round_settled")
    until(stop_after)
    house.write(leases.leave, house.node)
    house.database.close()
    return table, ada, bo
