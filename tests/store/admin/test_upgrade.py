"""A later version, made here by adding a real migration to today's."""

import contextlib
import shutil

import pytest
from sqlalchemy import text

from baccarat.errors import InputError
from baccarat.store.admin.migrate import migrate
from baccarat.store.db import revisions
from baccarat.store.db.database import Database
from tests.support.databases import contents, play
from tests.support.house import House

# On SQLite it rebuilds a table that most others refer to.
MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision = "later"
down_revision = "{today}"


def upgrade():
    recreate = "always" if op.get_bind().dialect.name == "sqlite" else "auto"
    with op.batch_alter_table("players", recreate=recreate) as players:
        players.add_column(sa.Column("motto", sa.Text()))
    op.execute("UPDATE players SET motto = 'Hello, ' || name")
    op.execute("{last}")
"""


@pytest.fixture
def later_version(tmp_path, monkeypatch):
    @contextlib.contextmanager
    def installed(last="CREATE TABLE trophies (name text)"):
        folder = shutil.copytree(revisions.MIGRATIONS, tmp_path / "migrations")
        script = MIGRATION.format(today=revisions.latest_revision(), last=last)
        (folder / "versions" / "later.py").write_text(script)
        with monkeypatch.context() as patch:
            patch.setattr(revisions, "MIGRATIONS", folder)
            revisions.tables_at.cache_clear()
            yield

    return installed


def test_an_upgrade_keeps_a_backup_that_the_older_version_can_go_back_to(
    sqlite_url, later_version, put_back, tmp_path
):
    play(sqlite_url)
    before = contents(sqlite_url)
    migrate(Database(sqlite_url))
    assert not list(tmp_path.glob("*.backup"))
    with later_version():
        house = House(sqlite_url)
        after = contents(sqlite_url)
        assert [row.pop("motto") for row in after["players"]] == ["Hello, Guest"] * 2
        assert after == before | {"trophies": []}
        assert house.write(lambda connection: connection.scalar(text("PRAGMA foreign_keys"))) == 1
        house.guest()
        house.database.close()

    kept = tmp_path / "table.db.before-later.backup"
    assert kept.stat().st_mode & 0o777 == 0o600
    with pytest.raises(InputError, match="--force"):
        put_back(kept, sqlite_url)
    put_back(kept, sqlite_url, force=True)
    assert [row["id"] for row in contents(sqlite_url)["players"]] == [row["id"] for row in before["players"]]


@pytest.mark.parametrize(
    ("last", "cause"), [("DROP TABLE nothing_", "no such table"), ("DELETE FROM players", "a missing row")]
)
def test_a_migration_that_fails_changes_nothing(last, cause, sqlite_url, later_version):
    play(sqlite_url)
    before = contents(sqlite_url)
    with later_version(last), pytest.raises(InputError, match=cause):
        migrate(Database(sqlite_url))
    assert contents(sqlite_url) == before


def test_there_is_no_upgrade_without_its_backup(sqlite_url, later_version, tmp_path):
    play(sqlite_url)
    (tmp_path / "table.db.before-later.backup").mkdir()
    with later_version(), pytest.raises(InputError, match="cannot write"):
        migrate(Database(sqlite_url))
    assert "motto" not in contents(sqlite_url)["players"][0]


def test_a_later_version_backs_up_and_restores_an_older_schema(
    database_url, later_version, back_up, put_back
):
    play(database_url)
    with later_version():
        file = back_up(database_url)
        put_back(file, database_url, force=True)
        assert [row["motto"] for row in contents(database_url)["players"]] == ["Hello, Guest"] * 2
        newer = back_up(database_url, "newer.backup")
    with pytest.raises(InputError, match="made by a newer version"):
        put_back(newer, database_url, force=True)
    if database_url.startswith("postgres"):
        with pytest.raises(InputError, match="restore into a new, empty database"):
            put_back(file, database_url, force=True)
