import gzip
import json
from types import SimpleNamespace

from baccarat.fairness.signing import new_signing_key
from baccarat.store.play import tables
from baccarat.store.queries import audits


def test_the_builder_rests_after_each_round_with_no_transaction_open(house, monkeypatch):
    table, ada = house.table(), house.guest()
    for _ in range(2):
        table.until("betting_opened")
        table.bet(ada, {"tie": 100})
        table.until("round_settled")
    house.write(lambda connection: tables.change(connection, table.id, end_shoe=table.state.shoe.id))
    shoe = table.until("shoe_revealed").shoe

    open_at_rests = []
    clock = SimpleNamespace(
        thread_time=lambda: 0, sleep=lambda _: open_at_rests.append(house.database._reader.pool.checkedout())
    )
    monkeypatch.setattr(audits, "time", clock)
    file = json.loads(gzip.decompress(audits.build(house.database, shoe, new_signing_key()).gzipped))
    assert [len(round["bets"]) for round in file["rounds"]] == [1, 1]
    assert open_at_rests == [0, 0]
