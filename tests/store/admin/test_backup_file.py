"""The file itself: how it is written, and what is said about one that cannot be used."""

import gzip
import os
import random
import tracemalloc

import pytest
from sqlalchemy import text

from baccarat.errors import InputError
from baccarat.store.admin import backup
from tests.support.databases import contents, play


@pytest.fixture
def played(sqlite_url):
    play(sqlite_url)
    return sqlite_url


def repacked(change):
    return lambda good: gzip.compress(change(gzip.decompress(good)))


def without_line(number):
    def change(plain):
        lines = plain.splitlines(keepends=True)
        del lines[number]
        return b"".join(lines)

    return repacked(change)


SPOILED = {
    "is empty": lambda good: b"",
    "not a file made by": lambda good: b'{"format": "baccarat-audit/1"}',
    "is not a file made by": lambda good: gzip.compress(b"holiday photos"),
    "a SQLite database, not a backup": lambda good: b"SQLite format 3\0" + bytes(999),
    "unpacked": gzip.decompress,
    "cut off": lambda good: good[:-1],
    "bytes have changed": lambda good: good + b"more",
    "a line is missing": without_line(-1),
    "does not hold the rows": without_line(2),
    "not hold the rows that were": lambda good: good + good,
    "does not match its schema": repacked(lambda plain: plain.replace(b'"balance",', b'"\\"; DROP --",')),
    "or cannot be read": repacked(lambda plain: plain.replace(b"100000", b'"lots"')),
    "too large": repacked(lambda plain: plain.replace(b"1800000000000", b"9" * 30)),
    "refers to a missing row": repacked(lambda plain: plain.replace(b'[["main",', b'[["other",')),
    "newer version of": repacked(lambda plain: plain.replace(b"backup/1", b"backup/12")),
    r"newer version .*schema 90": repacked(lambda plain: plain.replace(b'"revision":"', b'"revision":"9')),
}


def test_a_file_that_cannot_be_used_is_explained_and_changes_nothing(played, back_up, put_back, tmp_path):
    good, before, bad = back_up(played).read_bytes(), contents(played), tmp_path / "bad"
    for cause, spoil in SPOILED.items():
        bad.write_bytes(spoil(good))
        with pytest.raises(InputError, match=cause):
            put_back(bad, played, force=True)
    for path, cause in ((tmp_path / "missing", "No such file"), (tmp_path, "not an ordinary file")):
        with pytest.raises(InputError, match=cause):
            put_back(path, played, force=True)
    assert contents(played) == before


def test_a_cut_or_a_flipped_bit_anywhere_is_found_before_a_database_is_made(
    played, back_up, put_back, tmp_path
):
    good, bad, chance = back_up(played).read_bytes(), tmp_path / "bad", random.Random(1)
    # The first ten bytes are gzip's own, and hold no data.
    for place in [*chance.sample(range(10, len(good) - 16), 150), *range(len(good) - 8, len(good))]:
        flipped = good[:place] + bytes([good[place] ^ 1 << chance.randrange(8)]) + good[place + 1 :]
        for spoiled in (good[:place], flipped):
            bad.write_bytes(spoiled)
            try:
                put_back(bad, f"sqlite:///{tmp_path}/new/table.db")
            except InputError:
                assert not (tmp_path / "new").exists()
            else:
                # Two matches at different distances can stand for the same bytes.
                assert gzip.decompress(spoiled) == gzip.decompress(good)
                (tmp_path / "new").rename(tmp_path / f"harmless-{place}")


def test_only_its_owner_may_read_it_and_a_failure_keeps_the_one_before(
    played, back_up, tmp_path, monkeypatch
):
    (tmp_path / "table.backup").touch(mode=0o644)
    file = back_up(played)
    assert file.stat().st_mode & 0o777 == 0o600
    before, names = file.read_bytes(), set(tmp_path.iterdir())

    def full_disk(**_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(backup, "End", full_disk)
    with pytest.raises(InputError, match=r"cannot write .*No space left"):
        back_up(played)
    assert (file.read_bytes(), set(tmp_path.iterdir())) == (before, names)


def test_it_never_takes_the_place_of_a_database_or_a_device(played, back_up, tmp_path):
    before = contents(played)
    (tmp_path / "link").symlink_to("table.db")
    (tmp_path / "other.db").write_bytes((tmp_path / "table.db").read_bytes())
    os.mkfifo(tmp_path / "pipe")
    for name, cause in {
        "table.db": "the database itself",
        "table.db-wal": "the database itself",
        "link": "the database itself",
        "other.db": "is a database",
        "pipe": "not an ordinary file",
        ".": "not an ordinary file",
        "no/folder": "No such file",
    }.items():
        with pytest.raises(InputError, match=cause):
            back_up(played, name)
    assert contents(played) == before


def test_memory_does_not_grow_with_the_database(database_url, new_database, back_up, put_back):
    table, ada, _ = play(database_url)
    lines = text(
        """INSERT INTO chat (table_id, change, player, at, text)
           WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20000)
           SELECT 'main', i, :player, 0, :line FROM n"""
    )
    table.house.write(lambda connection: connection.execute(lines, {"player": ada.key, "line": "x" * 1000}))
    table.house.database.close()
    new = new_database("sqlite")
    tracemalloc.start()
    try:
        put_back(back_up(database_url), new)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert len(contents(new)["chat"]) == 20_000
    assert peak < 20_000 * 1000 / 2
