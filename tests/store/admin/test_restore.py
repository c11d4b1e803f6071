"""What a restore gives back, and what it leaves alone."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import text

from baccarat.cli import restore
from baccarat.errors import InputError, Unavailable
from baccarat.fairness.verifier import verify_audit
from baccarat.game.state import TableState
from baccarat.store.db import leases, meta
from baccarat.store.db.database import Database
from baccarat.store.play import seats
from baccarat.store.queries import audits
from tests.support.databases import SEED, contents, play
from tests.support.house import HandDealtTable, House

KINDS = ("sqlite", "postgres")


def audit_of(house, shoe):
    file = gzip.decompress(audits.build(house.database, shoe, house.read(meta.get, "signing_key")).gzipped)
    assert not verify_audit(file).problems
    return json.loads(file)


def path_of(url):
    return Path(url.removeprefix("sqlite:///"))


@pytest.fixture
def file(new_database, back_up):
    url = new_database("sqlite")
    play(url)
    return back_up(url)


@pytest.mark.parametrize("target", KINDS)
@pytest.mark.parametrize("source", KINDS)
def test_either_database_restores_into_either_and_play_goes_on(
    source, target, new_database, back_up, put_back
):
    old, new = new_database(source), new_database(target)
    table, ada, bo = play(old)
    shoe, round = table.state.shoe.id, table.state.round.id
    told = put_back(back_up(old), new)
    assert told["ended"] == [{"table": "main", "shoe": shoe, "returned": 2600}]

    before, after = contents(old), contents(new)
    changed = {name: [row for row in rows if row not in before[name]] for name, rows in after.items()}
    lost = {name for name, rows in before.items() if any(row not in after[name] for row in rows)}
    assert lost == {"wallets", "rounds", "shoes", "tables"}
    assert {name for name, rows in changed.items() if rows} == lost | {"ledger", "host_log"}
    assert [(row["id"], row["status"]) for row in changed["rounds"]] == [(round, "void")]
    assert [(row["id"], row["ended"]) for row in changed["shoes"]] == [(shoe, "restored")]
    refunds = {(row["kind"], row["player"], row["to_player"]) for row in changed["ledger"]}
    assert refunds == {("refund", ada.key, 2100), ("refund", bo.key, 500)}
    assert [(row["action"], json.loads(row["details"])) for row in changed["host_log"]] == [
        ("restored", {"made_at": told["made_at"]})
    ]

    house = House(new)
    house.random.seed(1)
    house.write(seats.save, [seats.Presence(house.node, "main", 0, [seats.SeatRow(0, 0, None, None)], [])])
    again = HandDealtTable(house, "main")
    committed = again.until("shoe_committed")
    assert (committed.seq, committed.shoe_number) == (table.state.seq + 2, 3)
    again.until("betting_opened")
    assert again.bet(ada, {"tie": 100}, round=round).code == "betting_closed"
    assert again.bet(house.guest(), {"tie": 100}).type == "bet_accepted"
    again.until("round_settled")
    assert house.problems() == []
    house.database.close()


@pytest.mark.parametrize(
    ("stop_after", "seeds", "rounds", "returned"),
    [
        ("shoe_committed", [], 0, 0),
        ("pledges_closed", [SEED], 0, 0),
        ("shoe_shuffled", [SEED], 0, 0),
        ("betting_closed", [SEED], 1, 2600),
        ("card", [SEED], 1, 2600),
        ("round_settled", [SEED], 1, 0),
    ],
)
def test_a_live_shoe_ends_wherever_it_was(
    stop_after, seeds, rounds, returned, new_database, back_up, put_back
):
    old, new = new_database("sqlite"), new_database("sqlite")
    table, ada, bo = play(old, stop_after)
    put_back(back_up(old), new)
    house = House(new)
    audit = audit_of(house, table.state.shoe.id)
    assert (audit["ended"], audit["player_seeds"], len(audit["rounds"])) == ("restored", seeds, rounds)
    assert audit["commitment"] == table.state.shoe.commitment
    assert table.state.shoe.seal in (None, audit["seal"])
    assert sum(house.balance(one) - table.house.balance(one) for one in (ada, bo)) == returned
    state = TableState.model_validate_json(contents(new)["tables"][0]["state"])
    assert (state.phase, state.shoe, state.round) == ("waiting", None, None)
    assert house.problems() == []


def test_a_restored_database_has_no_live_shoe_to_end(file, new_database, back_up, put_back):
    first, second = new_database("sqlite"), new_database("sqlite")
    put_back(file, first)
    assert put_back(back_up(first), second)["ended"] == []
    assert contents(second)["ledger"] == contents(first)["ledger"]
    assert path_of(second).stat().st_mode & 0o777 == 0o600


def test_data_is_replaced_only_by_force_and_then_all_or_nothing(file, database_url, put_back, monkeypatch):
    table, _, _ = play(database_url, "card")
    before = contents(database_url)
    with pytest.raises(InputError, match="already has data: add --force"):
        put_back(file, database_url)

    def fail_at_the_very_end(connection, end=restore.end_live_shoes):
        end(connection)
        connection.execute(text("UPDATE ledger SET at = 0"))

    with monkeypatch.context() as patch, pytest.raises(InputError, match="append-only"):
        patch.setattr(restore, "end_live_shoes", fail_at_the_very_end)
        put_back(file, database_url, force=True)
    assert contents(database_url) == before
    assert not list(file.parent.glob("*.restoring*"))

    put_back(file, database_url, force=True)
    assert not {row["id"] for row in before["players"]} & {
        row["id"] for row in contents(database_url)["players"]
    }
    with pytest.raises(leases.Fenced):
        table.house.write(leases.check_fence, table.writer.lease)
    with pytest.raises(Unavailable):
        table.house.write(lambda connection: connection.execute(text("DELETE FROM ledger")))
    table.house.database.close()


def test_a_schema_with_no_rows_needs_no_force(file, house, database_url, put_back):
    house.write(leases.leave, house.node)
    house.database.close()
    put_back(file, database_url)
    assert len(contents(database_url)["players"]) == 2


def test_the_log_of_a_crashed_database_is_not_replayed_over_the_restored_one(file, tmp_path, put_back):
    house = House(f"sqlite:///{tmp_path}/running.db")
    for _ in range(5):
        house.guest()
    # Only the log is left, as when someone has deleted the file to start again.
    shutil.copy(tmp_path / "running.db-wal", tmp_path / "crashed.db-wal")
    put_back(file, f"sqlite:///{tmp_path}/crashed.db")
    assert len(contents(f"sqlite:///{tmp_path}/crashed.db")["players"]) == 2


def test_an_unreadable_file_is_set_aside_by_force(file, sqlite_url, put_back):
    path = path_of(sqlite_url)
    path.write_bytes(b"what a failing disk left" * 99)
    with pytest.raises(InputError, match=r"cannot be read .*--force"):
        put_back(file, sqlite_url)
    put_back(file, sqlite_url, force=True)
    assert len(contents(sqlite_url)["players"]) == 2
    assert [aside.read_bytes() for aside in path.parent.glob("table.db.unreadable-*")] == [
        b"what a failing disk left" * 99
    ]


def test_another_programs_file_is_never_replaced(file, sqlite_url, put_back):
    with closing(sqlite3.connect(path_of(sqlite_url))) as driver:
        driver.execute("CREATE TABLE recipes (name)")
    before = path_of(sqlite_url).read_bytes()
    with pytest.raises(InputError, match="another program"):
        put_back(file, sqlite_url, force=True)
    assert path_of(sqlite_url).read_bytes() == before


def test_other_tables_in_postgres_are_neither_copied_nor_dropped(postgres_url, back_up, put_back):
    house = play(postgres_url)[0].house
    house.write(lambda connection: connection.execute(text("CREATE TABLE recipes AS SELECT 'soup' AS name")))
    file = back_up(postgres_url)
    put_back(file, postgres_url, force=True)
    assert b"soup" not in gzip.decompress(file.read_bytes())
    assert house.read(lambda connection: connection.scalar(text("SELECT name FROM recipes"))) == "soup"
    house.database.close()


def test_postgres_knows_how_large_the_restored_tables_are(file, postgres_url, put_back):
    put_back(file, postgres_url)
    with closing(Database(postgres_url)) as database, database.reading() as connection:
        assert connection.scalar(text("SELECT reltuples FROM pg_class WHERE relname = 'players'")) == 2


def test_any_path_will_do(file, tmp_path, put_back):
    url = f"sqlite:///{tmp_path}/new folder/百家乐 %2541%3F#.db"
    put_back(file, url)
    assert len(contents(url)["players"]) == 2
