"""Databases that are damaged, too old or unusually set up."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import typer

from baccarat.cli import check
from baccarat.errors import InputError
from baccarat.store.db import meta
from baccarat.store.db.database import Database
from tests.support.databases import play
from tests.support.process import wait_for


@pytest.fixture
def verdict(capsys):
    def run(url):
        capsys.readouterr()
        with pytest.raises(typer.Exit) as done:
            check.command(url, as_json=True)
        return done.value.exit_code, json.loads(capsys.readouterr().out)["problems"]

    return run


def overwrite_index(url, index, start):
    """Replace the first page of a SQLite index with `start`, and zeros after it."""
    path = Database(url).path
    with closing(sqlite3.connect(path)) as driver:
        driver.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (page,) = driver.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [index]).fetchone()
        (size,) = driver.execute("PRAGMA page_size").fetchone()
    with Path(path).open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(start.ljust(size, b"\0"))


@pytest.mark.parametrize("start", [b"", b"\x0a\0\0\0\0\x10"], ids=["zeroed", "well formed but empty"])
def test_check_finds_a_damaged_index_and_its_cure_works(sqlite_url, verdict, back_up, put_back, start):
    play(sqlite_url)
    overwrite_index(sqlite_url, "tokens_player", start)
    status, problems = verdict(sqlite_url)
    assert status == 1
    assert problems and all(problem.startswith("the database is damaged: ") for problem in problems)
    put_back(back_up(sqlite_url), sqlite_url, force=True)
    assert verdict(sqlite_url) == (0, [])


def test_check_finds_an_index_that_lacks_rows_in_postgres(postgres_url, verdict):
    play(postgres_url)
    assert verdict(postgres_url) == (0, [])
    ready = "UPDATE pg_index SET indisready = {} WHERE indexrelid = CAST('rounds_settled' AS regclass)"
    with closing(Database(postgres_url)) as database:
        # PostgreSQL does not keep up an index that is not ready.
        for statement in (
            ready.format(False),
            "UPDATE rounds SET settled_at = 1, number = number + 9",
            ready.format(True),
        ):
            with database.writing() as connection:
                connection.exec_driver_sql(statement)
    status, problems = verdict(postgres_url)
    assert (status, problems) == (
        1,
        ["the database is damaged: index rounds_settled does not have the rows of table rounds"],
    )


def test_a_server_that_has_met_damage_stays_unready(serve):
    server = serve()
    server.terminate()
    # A server writes a console link at each start, until the console has been opened.
    with closing(Database(server.database)) as database, database.writing() as connection:
        meta.put(connection, "console_opened", "1")
    overwrite_index(server.database, "tokens_player", b"")
    server.start()
    assert server.post("/api/guests", json={"name": "Ada"}).status_code == 503
    # Writes that miss the index still succeed.
    wait_for(lambda: "database_back" in server.output, "a write that succeeds")
    answer = server.get("/readyz")
    assert (answer.status_code, answer.json()["message"]) == (
        503,
        "The database is damaged. Run `baccarat check`.",
    )


@pytest.mark.parametrize("url", [None, "sqlite:///table.db"])
def test_an_old_sqlite_is_refused_by_name(monkeypatch, url):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(InputError, match=r"3\.35 or later is needed"):
        Database(url)


@pytest.mark.parametrize("default", ["repeatable read", "serializable"])
def test_a_writer_sees_what_others_commit_whatever_the_default_level(postgres_url, default):
    with closing(Database(postgres_url)) as database, database.writing() as connection:
        connection.exec_driver_sql(
            f"ALTER DATABASE {database.url.database} SET default_transaction_isolation = '{default}'"
        )
        connection.exec_driver_sql("CREATE TABLE pledges (pledge text)")
    with closing(Database(postgres_url)) as database, database.writing() as dealer:
        assert dealer.exec_driver_sql("SELECT count(*) FROM pledges").scalar() == 0
        with database.writing() as player:
            player.exec_driver_sql("INSERT INTO pledges VALUES ('late')")
        assert dealer.exec_driver_sql("SELECT count(*) FROM pledges").scalar() == 1
