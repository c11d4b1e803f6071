"""Each release's stored database, backup and config. They are never edited: every version must open them."""

import gzip
import json
from contextlib import closing

import psycopg
import pytest

import baccarat
from baccarat.store.admin.books import find_problems
from baccarat.store.db import meta
from baccarat.store.db.database import Database
from baccarat.store.queries import audits
from tests.ops import games
from tests.ops.games import assert_holds
from tests.support.databases import contents
from tests.support.releases import RELEASES, each_release
from tests.support.table_socket import Guest

KEPT = "public_key name rules min_bet max_bet shoe commitment mix round number seal phase results you chat"

# Version 1.0.0 had only the sealed shoe, and no tournaments.
each_release_with_games = pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)


def unpack(release, tmp_path):
    """Put the release's database where `sqlite_url` names it, and return its config."""
    (tmp_path / "table.db").write_bytes(gzip.decompress((release / "table.db.gz").read_bytes()))
    return (release / "config.toml").read_text(encoding="utf-8")


def assert_books_balance(url):
    with closing(Database(url)) as database, database.reading() as connection:
        assert find_problems(connection) == []


@each_release
def test_its_database_goes_on_with_the_round_in_play(release, serve, sqlite_url, tmp_path):
    told = json.loads((release / "told.json").read_bytes())
    then, ada = told["snapshot"], Guest("", "Ada", told["token"])
    server = serve(unpack(release, tmp_path), database=sqlite_url)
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
    assert_books_balance(sqlite_url)


@each_release
def test_its_backup_restores(release, database_url, put_back):
    then = json.loads((release / "told.json").read_bytes())["snapshot"]
    staked = sum(then["you"]["stakes"].values())
    ended = put_back(release / "table.backup", database_url)["ended"]
    assert [one for one in ended if one["table"] == "main"] == [
        {"table": "main", "shoe": then["shoe"], "returned": staked}
    ]
    rows = contents(database_url)
    [ada] = [row["key"] for row in rows["players"] if row["name"] == "Ada"]
    assert [row["balance"] for row in rows["wallets"] if row["player"] == ada] == [
        then["you"]["balance"] + staked
    ]
    assert_books_balance(database_url)
    with closing(Database(database_url)) as database, database.reading() as connection:
        key = meta.get(connection, "signing_key")
        for one in ended:
            file = gzip.decompress(audits.build(database, one["shoe"], key).gzipped)
            assert baccarat.verify(file, key=then["public_key"], allow_real=True).ok


@each_release_with_games
def test_its_games_go_on_in_sqlite(release, serve, sqlite_url, tmp_path):
    told = json.loads((release / "told.json").read_bytes())["games"]
    server = serve(unpack(release, tmp_path), database=sqlite_url)
    games.assert_remembered(server, told)
    games.play_out(server, told)


@each_release_with_games
def test_its_games_go_on_in_postgres(release, serve, postgres_url):
    told = json.loads((release / "postgres-games.json").read_bytes())
    with psycopg.connect(postgres_url) as connection:
        connection.execute(gzip.decompress((release / "postgres.sql.gz").read_bytes()))
    server = serve((release / "config.toml").read_text(encoding="utf-8"), database=postgres_url)
    games.assert_remembered(server, told)
    games.play_out(server, told)


@each_release_with_games
def test_its_games_are_in_its_backup(release, serve, database_url, put_back):
    told = json.loads((release / "told.json").read_bytes())["games"]
    ended = put_back(release / "table.backup", database_url)["ended"]
    assert {one["table"]: one["returned"] for one in ended if one["table"] != "main"} == {
        table: sum(then["you"]["stakes"].values()) for table, then in told["in_play"].items()
    }
    server = serve((release / "config.toml").read_text(encoding="utf-8"), database=database_url)
    games.assert_remembered(server, told)
    games.finish_tournament(server, told["running"], games.entrants_of(told))
    assert_books_balance(database_url)


@each_release_with_games
@pytest.mark.parametrize(("kind", "voided"), [("blind", 0), ("real", 1)])
def test_its_audit_files_verify(release, kind, voided):
    key = json.loads((release / "told.json").read_bytes())["snapshot"]["public_key"]
    file = (release / f"audit-{kind}.json").read_bytes()
    verdict = baccarat.verify(file, key=key, allow_real=kind == "real")
    assert (verdict.problems, verdict.shoe, verdict.rounds) == ((), kind, 2)
    assert json.loads(file)["format"] == "baccarat-audit/2"
    assert len(json.loads(file).get("voided", ())) == voided
