"""Each release's stored database, backup and config. They are never edited: every version must open them."""

import gzip
import json
from contextlib import closing

import baccarat
from baccarat.store.admin.books import find_problems
from baccarat.store.db import meta
from baccarat.store.db.database import Database
from baccarat.store.queries import audits
from tests.support.databases import contents
from tests.support.releases import each_release
from tests.support.table_socket import Guest

KEPT = "public_key name rules min_bet max_bet shoe commitment mix round number seal phase results you chat"

pytestmark = each_release


def assert_holds(now, then):
    """`now` may have gained fields."""
    if isinstance(then, dict):
        for name, value in then.items():
            assert_holds(now[name], value)
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_holds(*pair)
    else:
        assert now == then


def test_its_database_goes_on_with_the_round_in_play(release, serve, sqlite_url, tmp_path):
    told = json.loads((release / "told.json").read_bytes())
    then, ada = told["snapshot"], Guest("", "Ada", told["token"])
    (tmp_path / "table.db").write_bytes(gzip.decompress((release / "table.db.gz").read_bytes()))
    server = serve((release / "config.toml").read_text(encoding="utf-8"), database=sqlite_url)
    seat = server.connect(ada)
    assert_holds(seat.snapshot, {name: then[name] for name in KEPT.split()})
    assert seat.snapshot["seq"] >= then["seq"]
    assert_holds(server.get("/api/me/rounds", ada).json()["items"], told["history"])
    assert server.get(f"/api/shoes/{told['audit']['shoe']}/audit").json() == told["audit"]

    seat.send("new_shoe", shoe=then["shoe"])
    seat.send("deal", round=then["round"])
    payout = seat.until("payout", round=then["round"])
    assert {bet["spot"]: bet["stake"] for bet in payout["bets"]} == then["you"]["stakes"]
    assert payout["balance"] == then["you"]["balance"] + sum(bet["returned"] for bet in payout["bets"])
    seat.until("shoe_revealed")
    verdict = baccarat.verify(server.get(f"/api/shoes/{then['shoe']}/audit").content, key=then["public_key"])
    assert (verdict.problems, verdict.rounds) == ((), then["number"])
    with closing(Database(sqlite_url)) as database, database.reading() as connection:
        assert find_problems(connection) == []


def test_its_backup_restores(release, database_url, put_back):
    then = json.loads((release / "told.json").read_bytes())["snapshot"]
    staked = sum(then["you"]["stakes"].values())
    ended = put_back(release / "table.backup", database_url)["ended"]
    assert ended == [{"table": "main", "shoe": then["shoe"], "returned": staked}]
    assert [row["balance"] for row in contents(database_url)["wallets"]] == [then["you"]["balance"] + staked]
    with closing(Database(database_url)) as database, database.reading() as connection:
        assert find_problems(connection) == []
        file = audits.build(database, then["shoe"], meta.get(connection, "signing_key"))
    assert baccarat.verify(gzip.decompress(file.gzipped), key=then["public_key"]).ok
