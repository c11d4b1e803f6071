"""What happens when a database is opened."""

import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from baccarat.config import TableSettings
from baccarat.store.db.schema import metadata
from baccarat.store.play import tables
from tests.support.process import free_port
from tests.support.server import run_cli


def refusal(*arguments, **options):
    done = run_cli(*arguments, **options)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1), done
    return done.stderr


def test_the_migrations_make_the_schema(house):
    assert (
        house.read(lambda connection: compare_metadata(MigrationContext.configure(connection), metadata))
        == []
    )


def test_a_commit_waits_for_the_disk(house):
    sqlite = house.database.path is not None
    asked = (
        ["PRAGMA synchronous", "PRAGMA journal_mode", "PRAGMA foreign_keys"]
        if sqlite
        else ["SHOW synchronous_commit"]
    )
    answers = house.write(lambda connection: [connection.scalar(text(question)) for question in asked])
    assert answers == ([2, "wal", 1] if sqlite else ["on"])


def test_a_database_from_a_newer_version_is_refused_untouched(house, database_url):
    house.write(
        lambda connection: connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    )
    house.database.close()
    path = house.database.path
    before = path and path.read_bytes()
    assert "newer version" in refusal("serve", "--port", 0, "--database", database_url)
    assert (path and path.read_bytes()) == before
    assert house.read(tables.load_all) == []


def test_a_second_server_on_one_sqlite_file_is_refused_by_any_path(server, tmp_path):
    (tmp_path / "link.db").symlink_to(server.folder / "table.db")
    assert "another server" in refusal("serve", "--port", 0, "--database", "sqlite:///link.db", cwd=tmp_path)
    assert server.ready()


def test_a_busy_port_is_one_clear_line(server, sqlite_url):
    assert f"port {server.port} is already in use" in refusal(
        "serve", "--port", server.port, "--database", sqlite_url
    )


def test_an_unreachable_database_is_one_clear_line_without_its_password():
    line = refusal(
        "serve", "--port", 0, env={"BACCARAT_DATABASE": f"postgres://me:hush@127.0.0.1:{free_port()}/x"}
    )
    assert "cannot use the database" in line
    assert "hush" not in line


def test_a_file_of_something_else_is_left_alone(tmp_path):
    letter, other = tmp_path / "letter.db", tmp_path / "other.db"
    letter.write_text("Not a database at all, but long enough to have a header. " * 9)
    with closing(sqlite3.connect(other)) as driver:
        driver.execute("CREATE TABLE players (name)")
    for path, cause in ((letter, "not a database"), (other, "another program")):
        before = path.read_bytes()
        assert cause in refusal("serve", "--port", 0, "--database", f"sqlite:///{path}")
        assert path.read_bytes() == before


def test_check_makes_no_database_where_there_is_none(database_url, tmp_path):
    assert "there is no baccarat database" in refusal("check", "--database", database_url, "--json")
    assert not (tmp_path / "table.db").exists()


@pytest.mark.parametrize(
    ("configured", "ids"),
    [([], ["main", "speed", "squeeze", "blind"]), ([TableSettings(id="club")], ["club"])],
)
def test_the_default_tables_are_made_only_when_none_is_listed(house, configured, ids):
    house.write(tables.apply_config, configured)
    house.write(tables.apply_config, configured)
    assert [table.id for table in house.read(tables.load_all)] == ids


def test_only_what_changed_in_the_config_file_is_applied(house):
    house.write(tables.apply_config, [TableSettings(id="club", min_bet=2, decks=6)])
    by_host = TableSettings(id="club", min_bet=3, decks=6, name="The host's")
    house.write(lambda connection: tables.change(connection, "club", settings=by_host.model_dump_json()))
    house.write(tables.apply_config, [TableSettings(id="club", min_bet=2, decks=6)])
    assert house.read(tables.load, "club").settings == by_host
    house.write(tables.apply_config, [TableSettings(id="club", min_bet=2, tie_pays=9)])
    assert house.read(tables.load, "club").settings == TableSettings(
        id="club", min_bet=3, tie_pays=9, name="The host's"
    )
